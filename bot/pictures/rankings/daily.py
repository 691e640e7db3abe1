"""A daily's result, to share. It shows nothing of the deal."""

from dataclasses import dataclass

from bot.pictures import widgets
from bot.pictures.canvas import Box, Canvas
from bot.pictures.rankings.honours import MARGIN, THEME, WREATH, Figure, drawn_name, heading
from bot.pictures.themes import BLACK, GOLD, ORANGE, VIOLET, light


@dataclass(frozen=True)
class DailyResult:
    title: str
    date: str
    name: str
    won: bool
    figure: Figure
    place: str
    streak: str

    def png(self) -> bytes:
        canvas = Canvas(THEME, 440)
        heading(canvas, self.title, self.date)
        colour = GOLD if self.won else VIOLET
        stage = Box(MARGIN, 84, 320, 332)
        widgets.rays(canvas, stage, ORANGE if self.won else VIOLET)
        if self.won:
            canvas.shape(WREATH, stage.centre_x, stage.y + 140, 280)
        canvas.icon("🏆" if self.won else "💀", stage.centre_x, stage.y + 140, 160)
        verdict = "VICTORY" if self.won else "DEFEAT"
        widgets.badge(canvas, verdict, stage.centre_x, stage.bottom - 44, BLACK, colour, size=36)
        x = stage.right + 28
        width = canvas.box.right - MARGIN - x
        canvas.text(drawn_name(self.name), x, 114, 44, width=width)
        ink = colour if self.won else light(colour)
        canvas.text(self.figure.value, x, 186, 96, ink, weight="Black", width=width)
        canvas.text(self.figure.unit, x, 264, 32, THEME.muted, weight="Medium", width=width)
        for y, icon, text in ((330, "🏁", self.place), (392, "🔥", self.streak)):
            widgets.badge(canvas, text, x, y, fill=THEME.panel, icon=icon, size=32, align="left", width=width)
        return canvas.png()
