"""Views and events as embeds and components. Screens never see a state, so they cannot leak one."""
