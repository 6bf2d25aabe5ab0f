"""People, campaigns, seats, invitations and the event log."""
