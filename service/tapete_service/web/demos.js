// Three tables that are ready to play. Each is set up through the same routes that a GM would use.
import { t } from "./core/language.js";

const attributes = (agility, smarts, spirit, strength, vigor) =>
  Object.fromEntries(Object.entries({ agility, smarts, spirit, strength, vigor }).map(([name, sides]) => [name, `d${sides}`]));

const lasgun = () => ({ id: "lasgun", name: t("Lasgun"), damage: "2d6+1", ap: 2, range: [12, 24, 48], rof: 3, ammo: 60 });
const grenade = () => ({ id: "grenade", name: t("Frag grenade"), damage: "3d6", range: [5, 10, 20], thrown: true, area: true });
const cleaver = () => ({ id: "cleaver", name: t("Cleaver"), damage: "Str+d6" });
const pistol = () => ({ id: "pistol", name: t("Scrap pistol"), damage: "2d6", range: [10, 20, 40] });

const squad = () => [
  {
    id: "varga",
    name: t("Sergeant Varga"),
    attributes: attributes(8, 6, 8, 8, 8),
    skills: { fighting: "d8", shooting: "d8", athletics: "d6", notice: "d6", intimidation: "d8" },
    edges: ["Command"],
    weapons: [lasgun(), { id: "chainsword", name: t("Chainsword"), damage: "Str+d8", ap: 2 }, grenade()],
  },
  {
    id: "odile",
    name: "Odile",
    attributes: attributes(10, 6, 6, 6, 6),
    skills: { fighting: "d6", shooting: "d10", driving: "d8", stealth: "d8", notice: "d8" },
    edges: ["Steady Hands"],
    weapons: [lasgun()],
  },
  {
    id: "bruno",
    name: "Doc Bruno",
    attributes: attributes(6, 10, 8, 6, 6),
    skills: { fighting: "d4", shooting: "d6", healing: "d10", taunt: "d8", notice: "d6" },
    weapons: [lasgun()],
  },
].map((sheet) => ({ ...sheet, player: true, wild_card: true, armor: 2 }));

const psyker = () => ({
  id: "ilsa",
  name: "Ilsa",
  player: true,
  wild_card: true,
  advances: 4,
  attributes: attributes(6, 10, 8, 4, 6),
  skills: { psionics: "d10", fighting: "d4", shooting: "d4", notice: "d8" },
  edges: [t("Arcane Background (Psionics)")],
  powers: [{ name: t("Warp lightning"), power: "Bolt" }, { name: "Blast" }, { name: "Protection" }],
  armor: 1,
  weapons: [{ id: "staff", name: t("Staff"), damage: "Str+d4" }],
});

const ork = () => ({
  id: "ork",
  name: t("Ork"),
  attributes: attributes(6, 4, 6, 8, 8),
  skills: { fighting: "d6", shooting: "d4", driving: "d6" },
  armor: 1,
  weapons: [cleaver(), pistol()],
});

const boss = () => ({
  ...ork(),
  id: "boss",
  name: t("Boss Rustjaw"),
  wild_card: true,
  attributes: attributes(6, 6, 8, 12, 10),
  skills: { fighting: "d10", shooting: "d6", driving: "d6", intimidation: "d10" },
  size: 1,
});

/** `pieces` are [x, y] by id, and each patch of `terrain` is [kind, x, y, width, height, cover]. */
const battleMap = (pieces, terrain) => ({
  width: 12,
  height: 10,
  pieces: Object.fromEntries(Object.entries(pieces).map(([id, [x, y]]) => [id, { x, y }])),
  terrain: terrain.map(([kind, x, y, width, height, cover]) => ({ kind, x, y, width, height, cover })),
});

const pumpStation = () =>
  battleMap(
    { varga: [2, 5], odile: [1, 2], bruno: [0, 6], ilsa: [1, 4], boss: [11, 4], "ork-1": [9, 3], "ork-2": [9, 5], "ork-3": [10, 6], "ork-4": [9, 8] },
    [
      ["wall", 4, 0, 1, 2],
      ["wall", 7, 0, 1, 2],
      ["wall", 5, 0, 2, 1],
      ["wall", 5, 7, 2, 2],
      ["cover", 2, 1, 1, 3, 2],
      ["cover", 3, 5, 1, 2, 4],
      ["cover", 8, 8, 1, 2, 2],
      ["rough", 5, 3, 2, 2],
      ["rough", 0, 8, 3, 2],
    ],
  );

const waterTower = () =>
  battleMap({ marisol: [1, 4], tuerca: [2, 6], "raider-1": [8, 4], "raider-2": [10, 1], "raider-3": [9, 8] }, [
    ["wall", 5, 1, 2, 2],
    ["wall", 6, 7, 1, 3],
    ["wall", 0, 1, 3, 1],
    ["rough", 4, 3, 4, 1],
    ["rough", 3, 7, 3, 3],
    ["rough", 10, 4, 2, 2],
  ]);

async function addAll(post, path, pieces) {
  for (const piece of pieces) await post(path, piece);
}

async function fight(post) {
  await addAll(post, "/characters", [...squad(), psyker(), boss()]);
  await post("/characters", ork(), { copies: 4 });
  await post("/encounters", {
    name: t("Ambush at the pump station"),
    combatants: ["varga", "odile", "bruno", "ilsa", "boss", "ork-1", "ork-2", "ork-3", "ork-4"],
    map: pumpStation(),
    next_cards: ["AS", "JH", "7D", "KD", "QC", "9S"],
  });
}

async function chase(post) {
  await addAll(post, "/characters", [...squad(), boss()]);
  await post("/characters", ork(), { copies: 2 });
  await addAll(post, "/vehicles", [
    { id: "hauler", name: t("Ore hauler"), scale: "large", toughness: 12, armor: 2, top_speed: 90, cover: 2 },
    { id: "buggy", name: t("Scrap buggy"), toughness: 10, armor: 1, handling: 1, top_speed: 100, cover: 2 },
  ]);
  const groups = [
    { id: "squad", side: "players", position: 4, leader: "odile", members: ["varga", "bruno"], vehicle: "hauler" },
    { id: "orks", side: "gm", position: 2, leader: "boss", members: ["ork-1", "ork-2"], vehicle: "buggy" },
  ];
  const track = ["6S", "QH", "3D", "10C", "KS", "5H", "AD", "8C", "JH"];
  await post("/encounters", { name: t("Run for the surface"), chase: { track, groups }, next_cards: ["KH", "10S", "8D", "JS", "6H"] });
}

async function skirmish(post) {
  const stimpak = { id: "stimpak", name: t("Stimpak"), heals: "2d6", consumable: true, quantity: 2, state: "equipped" };
  const wanderers = [
    {
      id: "marisol",
      name: "Marisol",
      attributes: { perception: 2, agility: 2, luck: 1, strength: -1 },
      skills: [t("Guns")],
      max_hp: 18,
      weapons: [{ id: "rifle", name: t("Hunting rifle"), skill: t("Guns"), damage: "2d6+2", ammo: 6, tags: [t("Messy")] }],
    },
    {
      id: "tuerca",
      name: "Tuerca",
      attributes: { strength: 2, endurance: 2, intelligence: 1, charisma: -1 },
      skills: [t("Melee")],
      max_hp: 24,
      weapons: [{ id: "sledge", name: t("Sledgehammer"), skill: t("Melee"), damage: "2d6+3", tags: [t("Knockdown")] }],
    },
  ];
  await addAll(post, "/characters", wanderers.map((sheet) => ({ ...sheet, system: "special", player: true, dr: 1, items: [stimpak] })));
  const weapons = [{ ...pistol(), range: undefined, damage: "d6+2", ranged: true }];
  await post("/characters", { id: "raider", name: t("Raider"), system: "special", attributes: { perception: 1 }, max_hp: 12, dr: 1, weapons }, { copies: 3 });
  const combatants = [{ characters: ["marisol"], initiative_modifier: 4 }, "tuerca", "raider-1", "raider-2", "raider-3"];
  await post("/encounters", { name: t("Trouble at the water tower"), combatants, map: waterTower() });
}

export const DEMOS = [
  {
    title: () => t("Guard against orks"),
    blurb: () => t("A fight on a map, with action cards, a grenade, a psyker and Bennies."),
    system: "savage",
    cards: ["AS", "JH", "JOKER"],
    rules: () => ({ backlash_counter: t("Warp ratio") }),
    setUp: fight,
  },
  {
    title: () => t("Tunnel chase"),
    blurb: () => t("Two vehicles on a track of cards. Ram, evade or flee."),
    system: "savage",
    cards: ["4D", "9C", "QH", "2S"],
    setUp: chase,
  },
  {
    title: () => t("Fallout skirmish"),
    blurb: () => t("Two dice, action points and success at a cost."),
    system: "special",
    dice: [5, 3],
    setUp: skirmish,
  },
];
