"""Many runs of one level, by the bot or an agent."""
