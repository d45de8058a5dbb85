"""What `import hellcast` offers, and the running of users' agents and mods."""
