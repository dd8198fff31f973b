"""What the menus, shortcuts and links do."""
