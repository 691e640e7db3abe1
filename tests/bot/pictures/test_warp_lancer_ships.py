from bot.pictures.warp_lancer.ships import Craft, silhouette
from engine.warp_lancer.card_set import standard_cards


def test_every_hull_has_a_silhouette_of_its_own_and_a_packs_hull_gets_one_from_its_name():
    cards = standard_cards()
    enemies = [key for key, card in cards.beacons.items() if card.type == "ship"]
    crafts = [Craft(key, "") for key in cards.ships]
    crafts += [Craft(key, "", hostile=True) for key in (*enemies, *cards.raiders, "boss-0", "boss-1")]
    crafts += [Craft("new", name, hostile=True) for name in ("Mule", "骡子")]
    outlines = {silhouette(craft).painted(60).getchannel("A").tobytes() for craft in crafts}
    assert len(outlines) == len(crafts)
