"""Pictures as PNG bytes. Nothing here knows any game's rules.

A picture is a frozen value, made from a view, whose `png` draws on a `Canvas`:

    @dataclass(frozen=True)
    class Duel:
        name: str
        icon: str
        health: int
        lost: int

        def png(self) -> bytes:
            canvas = Canvas(VORPAL, 300)
            card, side = canvas.box.inset(16).columns(2, gap=24)
            canvas.part(card, _card, self.name, self.icon)
            canvas.text("Health", side.x, 40, colour=VORPAL.muted)
            widgets.track(canvas, Box(side.x, 70, side.width, 24), self.health, 20, RED, lost=self.lost)
            dice.d6(canvas, side.x + 32, 160, 5)
            return canvas.png()

    def _card(canvas: Canvas, name: str, icon: str) -> None:
        canvas.panel(canvas.box, VORPAL.tint(RED), edge=RED)
        canvas.icon(icon, canvas.box.centre_x, 110, 160)
        canvas.text(name if can_draw(name) else "Monster", canvas.box.centre_x, 230, 36, align="centre")

`canvas` has panels, text, emoji icons, SVG shapes and cached parts. `widgets` has tracks, bars, pips,
badges and backdrops, `dice` the dice, `themes` the colours, and `lettering` measures and wraps text.

- Things are placed by their centre, and text by the middle of its capitals. Panels and tracks fill a `Box`.
- Draw from back to front. Edges are smoothed against the colour that is already there.
- A picture has 256 colours, and any other becomes the nearest. The accents, their `Theme.tint`s and a
  theme's own colours are exact. Flat shapes look better than gradients, which show bands.
- A call costs about 10 microseconds once its sprite is cached, and the PNG about 0.4 ms. A new SVG shape
  or large icon costs 1 to 8 ms, so keep to a few sizes, and put no changing number into a shape.
- Use `Canvas.part` for a group that many tables share, such as a card. Never cache a whole board.
- Text that `lettering.can_draw` refuses is left out, so say it in the message too.
"""
