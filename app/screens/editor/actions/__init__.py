"""What the editor's commands do. Each is a function of the `EditorContext`."""
