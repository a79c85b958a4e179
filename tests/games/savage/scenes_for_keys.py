"""For each key of the vocabulary of effects, scenes in which it could show."""

DICE = "Agility=d8 Smarts=d8 Spirit=d8 Strength=d8 Vigor=d8 Fighting=d8 Shooting=d8 Athletics=d8"
CAST = (
    f"add Me {DICE} Spellcasting=d8 pp=30",
    "weapon Me sword damage=Str+d8",
    "weapon Me gun skill=Shooting damage=2d6 range=5/10/20 rof=2 shots=30",
    "weapon Me dart skill=Athletics damage=Str+d4 range=3/6/12",
    "power Me Bolt cost=1 damage=2d6",
    f"add Foe npc=yes wild=yes bennies=0 {DICE} Spellcasting=d8 pp=30 armor=2",
    "weapon Foe axe damage=Str+d8",
    "weapon Foe bow skill=Shooting damage=2d6",
    "add Imp npc=yes",
    "add Chief",
    "benny GM n=-2",
)

HIT = "dice=7,2; choose Me damage"
SWORD = f"attack Me Foe {{using}} {HIT}"
GUN = f"attack Me Foe weapon=gun {{using}} {HIT}"
BOLT = f"cast Me Bolt target=Foe {{using}} {HIT}"
JOKER = "start cards=RJ,9H,8H,7H"
FIGHT = "start cards=KS,9H,8H,7H"
LOW_CARD = "start cards=3S,9H,8H,7H"
DOWNED = "set Me bennies=0; damage Me 40; choose Me roll dice=3,2"
TESTED = "test Foe Me {versus} dice=11,2; choose Me roll {using} dice=3,2"
HAZARD = "hazard {type} Me; choose Me roll {using}"
STRUCK = "attack Foe Me dice=15,2; choose Foe damage total=15"
INFECTING = "attack Me Foe dice=7,2; choose Me damage total=9; choose Me keep"

TRAIT_ROLLS = (
    "roll Me {trait} {using} dice=3,2",
    SWORD,
    GUN,
    "attack Me Foe weapon=unarmed",
    TESTED,
    "test Me Foe Taunt",
    "support Me Foe Notice dice=3,2",
    "roll Me {trait} vs=Foe",
    "cast Me {power} target=Foe cost=1 {using}",
    "damage Me 15; choose Me soak",
    f"set Me shaken=yes; {FIGHT}; choose Me roll",
    f"set Me stunned=yes; {FIGHT}; choose Me roll",
    "roll Me {trait} {using} dice=7,2",
    "test Foe Me Intimidation dice=7,2; choose Me roll",
    "set Me wounds=1; recover Me force=yes",
    "set Me lowered=Vigor:1; shrug Me",
    "fear Me; choose Me roll",
    HAZARD,
    "attack Foe Me weapon=bow area=yes evade=yes dice=7,2; choose Foe damage; choose Me roll",
    "grapple Me Foe",
    "cast Foe {power} target=Me dice=7,2; choose Me roll",
    "cast Me Empathy target=Foe dice=15,2; choose Me keep; choose Foe roll dice=2,3; "
    "roll Me {trait} vs=Foe",
    "attack Foe Me drop=yes using=Knockout dice=7,2; choose Foe damage total=7; choose Me roll",
)
DAMAGE_ROLLS = (
    SWORD,
    GUN,
    BOLT,
    "attack Me Foe mod=9; choose Me damage",
    "attack Me Foe dice=13,2; choose Me damage",
    f"set Foe vulnerable=yes; {SWORD}",
    f"set Foe size=3; {SWORD}",
    f"attack Me Foe drop=yes {HIT}",
    f"attack Me Foe wild=yes {{using}} {HIT}",
    f"attack Me Foe weapon=gun area=yes {HIT}",
    f"attack Me Foe weapon=unarmed {HIT}",
    f"{JOKER}; {SWORD}",
    f"{JOKER}; {GUN}",
    "damage Foe 9 type={type}",
)
SHEET = ("show", "set Me wild=no")
AUDITS = (
    "check Me",
    'set Me edges= hindrances="{edge}"; check Me',
    "set Me Agility=d12+1 Notice=d12+1 Strength=d12+1; check Me",
    "set Me Occult=d12; check Me",
    "set Me Agility=d4 Strength=d12 Athletics=d12; check Me",
    'set Me edges="{edge},Luck,Quick"; check Me',
)

SCENES = {
    "roll free_reroll fails wild_steps": TRAIT_ROLLS,
    "wild_steps": ("roll Me {trait} dice=3,6",),
    "reroll": ("roll Me {trait} dice=2,1; choose Me reroll dice=3,2",),
    "wound_penalty": (
        "set Me wounds=2; roll Me {trait}",
        DOWNED,
        f"set Me wounds=3 incapacitated=yes bleeding=yes; {FIGHT}; choose Me roll",
    ),
    "ignore_fatigue": ("set Me fatigue=1; roll Me {trait}",),
    "ignore_actions": (
        "attack Me Foe actions=2 {using}",
        "attack Me Foe weapon=gun actions=2 {using}",
    ),
    "ignore_running": (f"{FIGHT}; run Me; attack Me Foe",),
    "ignore_penalties": (f"{LOW_CARD}; roll Me {{trait}} mod=-2 {{using}}",),
    "ignore_light": tuple(
        f"attack Me Foe light={light} {{using}}" for light in ("dim", "dark", "pitch")
    ),
    "ignore_scale": ("set Me size=8; attack Me Foe",),
    "ignore_offhand": ("attack Me Foe offhand=yes",),
    "ignore_improvised": ("attack Me Foe improvised=yes",),
    "ignore_platform": ("attack Me Foe weapon=gun unstable=yes",),
    "steady_shot extra_shots": (GUN,),
    "no_recoil": ("attack Me Foe weapon=gun rof=2",),
    "rof": ("attack Me Foe weapon=gun rof=3 {using}",),
    "thrown_range": ("attack Me Foe weapon=dart distance=4",),
    "frenzy_dice": ("attack Me Foe frenzy=yes",),
    "sweep": ("attack Me Foe sweep=yes",),
    "spares_allies": ("threaten Me Chief; attack Me Foe sweep=yes force=yes",),
    "counterattack": (f"{FIGHT}; attack Foe Me dice=2,3",),
    "first_strike": (f"{FIGHT}; threaten Foe Me",),
    "extraction": ("threaten Me Foe; withdraw Me provoke=yes",),
    "min_str": ("weapon Me pike damage=2d6 skill=Shooting min_str=d12; attack Me Foe weapon=pike",),
    "load": ("item Me Anvil weight=70; roll Me Agility",),
    "worn_strength": ("item Me Mail armor=3 min_str=d8 worn=yes; roll Me Agility",),
    "damage damage_dice double_damage unarmed_steps raise_steps ap": DAMAGE_ROLLS,
    "damage_reroll": (f"{SWORD} dice=1,1; choose Me reroll dice=3,3",),
    "heavy_attacks": (f"set Foe edges=Gargantuan toughness=2; {SWORD}; settle",),
    "block": ("threaten Me Foe Imp; attack Foe Me",),
    "dodge cover": ("attack Foe Me weapon=bow",),
    "immune no_wounds wound_limit": (f"{STRUCK}; settle", "damage Me 15 type={type}; settle"),
    "weakness": ('set Me edges="{edge},Ethereal"; damage Me 15 type={type}',),
    "hardy": ("set Me shaken=yes; damage Me 6",),
    "no_called_damage": ("attack Foe Me called=head dice=15,2; choose Foe damage",),
    "never_bleeds": (DOWNED,),
    "unmoved": (f"set Me bennies=0; {TESTED}",),
    "retort": ("test Foe Me {versus} dice=7,2; choose Me roll dice=15,2",),
    "steps natural_weapon parry toughness armor size least_size max_wounds extra_wounds": SHEET,
    "pace flying_pace double_pace halve_pace running running_bonus bennies": SHEET,
    "max_pp": ("set Me max_pp=0",),
    "story_bennies": ("rule story_benny=yes; story",),
    "recover_days": ("set Me wounds=1; time hours=73; recover Me",),
    "no_recovery": ("set Me wounds=1; recover Me force=yes dice=15,2",),
    "repaired no_first_aid": ("set Me wounds=1; heal Chief Me dice=15,2",),
    "leads_wild_cards": (f'set Me edges="{{edge}},Hold the Line"; {FIGHT}',),
    "cards redraw_up_to": ("start Me cards=3S,KH", "start Me cards=3S,KH,2C"),
    "worst_card": ('set Me edges="{edge},Level Headed"; start Me cards=3S,KH',),
    "pp_per_hour": ("set Me pp=0; rest hours=1",),
    "joker_pp": (f"set Me pp=0; {JOKER}",),
    "raise_saves_pp": ("cast Me Ward cost=3 dice=15,2",),
    "double_duration": ('cast Me "Boost Trait" trait=Vigor dice=15,2',),
    "soaks_vehicle": ("add Cart vehicle=yes toughness=4; ride Me Cart; damage Cart 9",),
    "imbues": ("imbue Me Deflection pp=3 holder=Chief",),
    "effort": ("set Me Focus=d8; cast Me Deflection target=Me skill=Focus dice=3,1",),
    "rigs_pp": ("cast Me Protection target=Me rig=yes",),
    "soak_pp": ("damage Me 15; choose Me soak pp=2",),
    "fatigue_pp": ("set Me pp=0; drain Me",),
    "retraps": ("cast Me Bolt target=Foe trapping=fire",),
    "halve_range": ("attack Me Foe weapon=gun distance=15",),
    "ignore_pain": ("set Me fatigue=1; roll Me {trait}",),
    "roll_dice": ("roll Me {trait}",),
    "feints": ("test Me Foe Fighting resist=Smarts",),
    "tests_many": ("test Me Foe {trait} also=Imp",),
    "bolsters provokes": (
        "set Chief distracted=yes; test Me Foe Taunt dice=15,2; choose Me keep; "
        "choose Foe roll dice=2,3",
    ),
    "support_dice": ("support Me Chief {trait} also=Imp",),
    "inspires": ("set Chief wild=no; inspire Me Fighting",),
    "spare_cards": (f"set Chief wild=no; {FIGHT}; tactics Me",),
    "shares_bennies": ("share Me Chief",),
    "lends_bennies": ("bond Me Chief",),
    "redoes_misses": ("attack Me Foe dice=1,1",),
    "foils_hits": ("attack Foe Me dice=15,2; foil Me Foe",),
    "rages": ("damage Me 7",),
    "always_wild": (SWORD,),
    "strays": ("attack Me Foe dice=1,1",),
    "drinks": ("drink Me",),
    "studies": ("study Me Repair",),
    "cheats_death": ("set Me bennies=0; damage Me 40; choose Me roll dice=1,1",),
    "regenerates": ("set Me wounds=1; regenerate Me",),
    "regrow_days": ("set Me injuries=arm; time hours=168; regrow Me",),
    "poison_touch": ("poison Me Foe",),
    "strong_poison": ('set Me edges="{edge},Poisonous Touch"; poison Me Foe type=lethal',),
    "fearless": ("fear Me",),
    "frightens": ("fear Chief by=Me", 'set Me edges="{edge} (-2)"; fear Chief by=Me; settle'),
    "fear_table": ("set Me bennies=0; fear Me; choose Me roll dice=2,3; choose Me roll",),
    "no_hazard": ("hazard {type} Me",),
    "poisons paralyses infects": (INFECTING,),
    "free_steps die_limit attribute_points skill_points free_edges strength_skill": AUDITS,
}
