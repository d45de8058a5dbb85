"""Pictures are sent here as real pixels, by kitty graphics or as sixel."""
