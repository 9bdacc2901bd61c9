import random

hero = 20
monster = 20
potions = 2
print("A monster blocks your path!")
while hero > 0 and monster > 0:
    print("Hero HP:", hero, "| Monster HP:", monster, "| Potions:", potions)
    action = input("(a)ttack or (h)eal? ").lower()
    if action == "a":
        damage = random.randint(1, 8)
        monster -= damage
        print("You hit for", damage, "damage.")
    elif action == "h":
        if potions > 0:
            potions -= 1
            hero = min(20, hero + 6)
            print("You drink a potion.")
        else:
            print("Your bag is empty!")
    else:
        print("Type a or h.")
        continue
    if monster > 0:
        damage = random.randint(1, 6)
        hero -= damage
        print("The monster hits you for", damage, "damage.")
if hero > 0:
    print("You win!")
else:
    print("You lose!")
