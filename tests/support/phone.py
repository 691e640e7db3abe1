"""The demo in Chromium, played by touch. Controls are chosen by what they do, so no label is named here."""

import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from typing import NamedTuple

import discord
from playwright.async_api import async_playwright

from bot.cli.demo import open_demo
from bot.screens.refs import Ref, Verb

_MOVING = {Verb.START, Verb.ACT, Verb.SHORTCUT}
_OPENING = {Verb.MENU, Verb.SHEET}
_HIGHLIGHTED = (discord.ButtonStyle.primary, discord.ButtonStyle.success)
_MOST_TAPS_A_MOVE = 12
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


class Control(NamedTuple):
    message: discord.Message
    number: int
    """Among the message's buttons, or among its menus."""
    option: int | None = None
    is_highlighted: bool = False


@asynccontextmanager
async def open_phone(folder, width, height, scale=1):
    async with open_demo(folder) as demo, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET)
        page = await browser.new_page(
            viewport={"width": width, "height": height},
            device_scale_factor=scale,
            has_touch=True,
            is_mobile=True,
            reduced_motion="reduce",
        )
        page.set_default_timeout(90_000)  # A busy machine is slow, and that is no fault.
        await page.goto(demo.preview.url)
        phone = Phone(demo, page, folder / "demo.db")
        await phone.settled()
        yield phone
        await browser.close()


class Phone:
    def __init__(self, demo, page, database):
        self.demo, self.page, self._database = demo, page, database

    async def start(self, game):
        """By the game's last button in `/help`."""
        await self.send("help")
        shown = self.messages()[-1]
        buttons = [
            item for row in shown.components for item in row.children if isinstance(item, discord.Button)
        ]
        number = max(n for n, button in enumerate(buttons) if game in button.custom_id)
        await self.use(Control(shown, number))

    async def play(self, moves, chance):
        """Returns how many presses moved the game on, which is fewer only if it ended."""
        made = taps = 0
        while made < moves and not self.is_over:
            before, controls = self._moves, self._controls()
            highlighted = [control for control in controls if control.is_highlighted]
            await self.use(chance.choice(highlighted if highlighted and chance.random() < 0.7 else controls))
            made, taps = (made + 1, 0) if self._moves > before else (made, taps + 1)
            assert taps < _MOST_TAPS_A_MOVE, "no control moves the game on"
        return made

    async def resign(self):
        if not self.is_over:
            await self.send("resign")
            await self.use(Control(self.messages()[-1], 0))

    async def send(self, command, **choices):
        await self.page.locator("#channel-composer-input").fill(f"/{command}")
        await self.tap(self.page.locator(".command-entry").filter(has=self._text(f"/{command}")))
        for name, value in choices.items():
            await self.tap(self.page.locator(".command-chip"))
            await self.tap(self.page.locator(".command-popup").get_by_text(name, exact=True))
            await self.tap(self.page.locator(".command-popup").get_by_text(value).first)
        await self._act(self.page.locator("#send-message"))

    async def use(self, control):
        message = self.element(control.message)
        if control.option is None:
            await self._act(message.locator(".component-button").nth(control.number))
        else:
            await self.tap(message.locator(".select-trigger").nth(control.number))
            await self._act(self.page.locator(".select-option:visible").nth(control.option))

    async def tap(self, element):
        """Playwright would scroll sideways to reach it, which a finger cannot."""
        box, width = None, self.page.viewport_size["width"]
        while box is None:  # The page may rebuild a list between these two steps.
            await element.wait_for()
            box = await element.bounding_box()
        assert 0 <= box["x"] <= width - box["width"], f"{await element.inner_text()!r} is off the screen"
        await element.tap()

    async def settled(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    def element(self, message):
        return self.page.locator(f'.channel-message[data-message-id="{message.id}"]')

    def messages(self):
        return self.demo.channel.history(viewer=self.demo.players[0])

    def board(self):
        return [each for each in self.messages() if each.components and not each.flags.ephemeral][-1]

    @property
    def game(self):
        return self._newest("game")

    @property
    def is_over(self):
        return self._newest("status") == "over"

    @property
    def _moves(self):
        return self._newest("(SELECT count(*) FROM moves WHERE table_id = tables.id)")

    def _newest(self, column):
        with closing(sqlite3.connect(self._database)) as connection:
            return connection.execute(f"SELECT {column} FROM tables ORDER BY id DESC").fetchone()[0]

    def _controls(self):
        """The moves on a sheet that has just opened, or on the board, or else what leads to some."""
        newest, board = self.messages()[-1], self.board()
        return _controls(newest, _MOVING) or _controls(board, _MOVING) or _controls(board, _OPENING)

    def _text(self, text):
        return self.page.get_by_text(text, exact=True)

    async def _act(self, element):
        """Taps something that the bot answers, and waits for the answer to be shown."""
        latest = "window.simcordPreview.lastAction?.requestId"
        before = await self.page.evaluate(latest)
        await self.tap(element)
        await self.page.wait_for_function(f"before => ({latest} ?? null) !== before", arg=before)
        await self.settled()


def _controls(message, verbs):
    def plays(text):
        return (ref := Ref.parse(text or "")) and ref.verb in verbs

    items = [item for row in message.components for item in row.children]
    buttons = [item for item in items if isinstance(item, discord.Button)]
    menus = [item for item in items if isinstance(item, discord.SelectMenu)]
    return [
        *(
            Control(message, number, is_highlighted=button.style in _HIGHLIGHTED)
            for number, button in enumerate(buttons)
            if plays(button.custom_id) and not button.disabled
        ),
        *(
            Control(message, number, index)
            for number, menu in enumerate(menus)
            for index, option in enumerate(menu.options)
            if plays(option.value) and menu.max_values == 1 and not (option.default or menu.disabled)
        ),
    ]
