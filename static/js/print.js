// Without a script the button stays hidden, and the browser's own menu prints the same page.
const button = document.getElementById("print");
button.hidden = false;
button.addEventListener("click", () => window.print());
