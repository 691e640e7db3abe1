"""Files to upload."""

import io
import zipfile

from bot.games import PACK_FORMATS
from engine.files.packs import read_pack

BUILT_IN = {name: make() for format_ in PACK_FORMATS.values() for name, make in format_.built_in().items()}
DECK, SET, CHASE = (
    BUILT_IN[name].content.decode() for name in ("Vorpal deck", "Warp-Lancer set", "Ultra-Warrior scenario 3")
)
FIRE_TABLE = BUILT_IN["Ultra-Warrior fire table"].content.decode()
SHEET = """\
kind,name,flavour,health,fight,defense,points,slot,effects
monster,Café Ogre,"Slow, but sure.",3,2d6+1,5,1000,,"heavy-hits damage=2, strikes-first"
equipment,Ladle,,,3d6,,1992,weapon,fight dice=0 bonus=1
exit,Back Door,,,,,,,
"""


def read(name, content):
    return read_pack(PACK_FORMATS, name, content.encode() if isinstance(content, str) else content).pack


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
