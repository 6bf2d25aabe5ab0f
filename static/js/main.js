// Every page works without this. It adds what needs a browser: live updates, instant search, forms in place.
import "./requests.js";
import "./intents.js"; // after requests.js, which settles the address and the fields that a key stands for
import "./back.js";
import "./redraws.js";
import "./slots.js";
import "./menus.js";
import "./inputs.js";
import "./search.js";
import "./tabs.js";
import { connect } from "./connection.js";
import { showLocalTimes } from "./times.js";

showLocalTimes(document);
if (document.getElementById("connection")) connect();
