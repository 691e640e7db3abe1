"""Standing orders. They submit ordinary actions from one seat's view, so they change no rule."""
