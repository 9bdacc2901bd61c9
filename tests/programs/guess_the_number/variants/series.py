import random

for game in range(2):
    print("Round", game + 1)
    low = 1
    high = 100
    answer = random.choice(range(1, 101))
    history = []
    found = False
    while not found:
        text = input("Guess #%d (%d-%d): " % (len(history) + 1, low, high))
        if not text.strip().isdigit():
            print("Digits only please")
            continue
        n = int(text)
        history.append(n)
        if n == answer:
            found = True
        elif n < answer:
            print(n, "is too small.")
            low = max(low, n + 1)
        else:
            print(n, "is too big.")
            high = min(high, n - 1)
    print("That's it!")
    print("Guesses used:", len(history))
