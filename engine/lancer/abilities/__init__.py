"""Running abilities: finding those that apply, and carrying out their steps."""
