"""What owners and staff are shown."""
