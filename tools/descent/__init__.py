"""Has the bot play the Descent, to measure how hard it is and what each boon is worth."""
