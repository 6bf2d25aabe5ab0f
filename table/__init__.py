"""What people look at: the player's page, the dashboard, the wall, the feed and the rules page."""
