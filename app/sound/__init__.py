"""Sound: which effect each event makes, the music, the mixer and the device."""
