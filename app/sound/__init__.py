"""Sound effects: what plays for each event, the mixer, and the device."""
