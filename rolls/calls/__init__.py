"""The GM asks for a check, and each character answers once."""
