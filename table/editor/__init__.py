"""The editor of a GM's own rules. The draft lives in the page's form: nothing is stored until it is saved."""
