"""Reading a party from a spreadsheet."""
