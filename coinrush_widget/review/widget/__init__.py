"""The widget and its sessions."""
