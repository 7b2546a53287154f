"""The NATO symbol for each arm, as the MIL-STD-2525C letter code that the table draws."""

_GROUND = {
    "UCI": ("infantry",),
    "UCIA": ("airborne", "paratroop"),
    "UCIC": ("ski",),
    "UCIL": ("light", "partisan", "crew"),
    "UCIM": ("motorized",),
    "UCIN": ("marine", "naval"),
    "UCIO": ("mountain",),
    "UCIZ": ("shock", "machinegun"),
    "UCA": ("tank", "armor"),
    "UCA---MT": ("train",),
    "UCAA": ("anti-tank",),
    "UCAAA": ("tank destroyer",),
    "UCATL": ("light tank",),
    "UCR": ("cavalry", "commando"),
    "UCRVA": ("armoured car",),
    "UCF": ("artillery",),
    "UCF---H": ("fort", "fortress"),
    "UCFM": ("mortar",),
    "UCD": ("aa",),
    "UCE": ("engineer",),
    "UH": ("hq",),
    "UULM": ("security", "nkvd"),
    "USS": ("supply",),
    "UST": ("truck",),
    # Single weapons, for a tactical game.
    "EWRH": ("machine gun",),
    "EWG": ("anti-tank gun",),
    "EWH": ("howitzer",),
    "EWA": ("anti-aircraft",),
}
SYMBOLS = {arm: f"SFGP{code:-<8}" for code, arms in _GROUND.items() for arm in arms} | {
    "fighter": "SFAPMFF-----",
    "bomber": "SFAPMFB-----",
}
