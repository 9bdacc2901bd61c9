# Juego de los tres dados
from random import random


def dado():
    return int(random() * 6) + 1


dinero = 20
seguir = "s"
print("¡Bienvenido! Tienes $%d" % dinero)
while seguir in ("s", "S") and dinero > 0:
    dinero -= 1
    x, y, z = dado(), dado(), dado()
    print("Dados: %d %d %d" % (x, y, z))
    if x == y and y == z:
        if x == 1:
            premio = 20
        else:
            premio = 10
    elif x != y and y != z and x != z:
        premio = 0
    else:
        premio = 2
    dinero += premio
    print("Premio: $%d" % premio)
    print("Tienes $%d" % dinero)
    seguir = input("¿Otra vez? (s/n): ")
print("Adiós")
