"""Who can reach the table: this computer, the home network or a tunnel, as the host chooses in the browser."""
