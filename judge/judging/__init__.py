"""What the commands share. Nothing here prints."""
