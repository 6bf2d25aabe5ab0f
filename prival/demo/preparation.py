"""What the GMs of the two linked tables have ready. No odds change: helpful gear is stowed, and no scene is on."""

from prival.demo.props import DemoScene, Props, beast, helps

PROPS = {
    "d10": Props(
        gear=[
            [{"name": "Стрелы", "quantity": 18}, {"name": "Серый плащ", "effect": helps("stealth"), "is_stowed": True}],
            [{"name": "Кольчуга", "armour": 2}, {"name": "Мешок соли", "quantity": 3}],
            [{"name": "Тонкие отмычки", "effect": helps("lockpicking"), "is_stowed": True}],
            [{"name": "Бинты", "quantity": 6}, {"name": "Травник", "note": "Половина страниц склеилась"}],
        ],
        weapon_skills={"лук": "shooting", "секира": "melee"},
        counters=[({"name": "Золото"}, [14, 6, 31, 9])],
        bestiary=[
            beast("Разбойник", 7, 10, "Дубина 1d6", 1),
            beast("Атаманша", 11, 22, "Сабля 1d8+2", 2, "Сдаётся, если остаётся одна"),
            beast("Степной волк", 8, 8, "Клыки 1d6"),
            beast("Соляной голем", 10, 36, "Кулак 2d6", 4, "Тает под дождём"),
        ],
        scenes=[
            DemoScene(
                "Засада в камышах",
                "Ждут, пока телега увязнет.\nАтаманша выходит во втором раунде.",
                {"Разбойник": 3, "Атаманша": 1},
                hidden=("Атаманша",),
                hindrances={"Туман": ("perception", "shooting")},
                clocks={"Телега тонет": 4},
            ),
            DemoScene("Старая солеварня", "Голем спит, пока не тронут котёл.", {"Соляной голем": 1}, clocks={"Шум": 6}),
        ],
    ),
    "step": Props(
        gear=[
            [{"name": "Кошки", "effect": helps("acrobatics"), "is_stowed": True}, {"name": "Факел", "quantity": 3}],
            [{"name": "Кожаный фартук", "armour": 1}, {"name": "Гвозди", "quantity": 40}],
            [{"name": "Целебная мазь", "quantity": 2}],
        ],
        weapon_skills={"шпага": "blades", "дага": "blades", "молот": "blunt-weapons"},
        counters=[({"name": "Золото"}, [22, 8, 3])],
        bestiary=[
            beast("Зверолюд", 6, 7, "Копьё 1d6+1", 1),
            beast("Вожак", 10, 16, "Топор 1d10+1", 2, "Бьёт самого крупного"),
            beast("Культист", 6, 6, "Серп 1d6"),
            beast("Жрец Гнили", 10, 11, "Посох 1d6"),
            beast("Мостовой тролль", 12, 28, "Бревно 2d8", 3, "Боится огня"),
        ],
        scenes=[
            DemoScene(
                "Засада у брода",
                "Ждут в ивняке, пока телега не войдёт в воду.\nВожак выходит во втором раунде; без него стая бежит.",
                {"Зверолюд": 4, "Вожак": 1},
                hidden=("Вожак",),
                hindrances={"Дождь": ()},
                clocks={"Вода прибывает": 4},
            ),
            DemoScene(
                "Подвал мельницы",
                "Жрец не прервёт обряд, пока жив хоть один культист.",
                {"Культист": 5, "Жрец Гнили": 1},
                hindrances={"Темнота": ()},
                clocks={"Обряд": 6},
            ),
            DemoScene("Торг с паромщиком", "Уступит за хорошую байку.", clocks={"Терпение": 4}),
        ],
    ),
}
