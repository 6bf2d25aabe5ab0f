"""What the `server` extra adds. The settings name these modules, so an install without it never imports them."""
