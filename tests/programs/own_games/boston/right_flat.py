import random

print("Player 1's turn")
a = random.randint(1, 6)
b = random.randint(1, 6)
c = random.randint(1, 6)
print("Rolled", a, b, c)
p1 = max(a, b, c)
a = random.randint(1, 6)
b = random.randint(1, 6)
print("Rolled", a, b)
p1 = p1 + max(a, b)
a = random.randint(1, 6)
print("Rolled", a)
p1 = p1 + a
print("Player 1 score:", p1)
print("Player 2's turn")
a = random.randint(1, 6)
b = random.randint(1, 6)
c = random.randint(1, 6)
print("Rolled", a, b, c)
p2 = max(a, b, c)
a = random.randint(1, 6)
b = random.randint(1, 6)
print("Rolled", a, b)
p2 = p2 + max(a, b)
a = random.randint(1, 6)
print("Rolled", a)
p2 = p2 + a
print("Player 2 score:", p2)
if p1 > p2:
    print("Player 1 wins!")
elif p2 > p1:
    print("Player 2 wins!")
else:
    print("It's a tie!")
