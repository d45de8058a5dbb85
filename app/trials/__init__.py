"""A trial plays one level many times, with the bot or an agent, and sums up the runs."""
