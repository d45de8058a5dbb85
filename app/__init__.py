"""The `hellcast` command. Its flags and files are the public interface; this code is private."""
