from cube import throw

print(open("pictures/title.txt").read())


def turn(who):
    pot = 0
    while input(f"Player {who}: (r)oll or (h)old? ") == "r":
        face = throw()
        print("Die:", face)
        if face == 1:
            return 0
        pot += face
    return pot


bank = [0, 0]
who = 0
while True:
    bank[who] += turn(who + 1)
    print(f"Player {who + 1} has {bank[who]}")
    if bank[who] >= 100:
        print(f"Player {who + 1} wins")
        break
    who = 1 - who
