"""What the checker loads into a program's process. It imports nothing of ours.

A rig (this package for Python, rig.c for C and C++) knows no rules. It supplies
dice, and reports what the program does. The checker writes lines to it:

    MODE SIDES SALT SHAKEN LIMIT N SITE... N FACE...     one for each case
    =ANSWER  or  !         after a read: the line to type, or stop

The rig mixes its reports into the output, so that they stay in order. Each starts
with a secret mark, which it takes out of the environment, and ends with a newline:

    d SITE HIGHEST VALUE   a die was drawn        r   a line of input is wanted
    s                      dice were seeded       o   LIMIT dice have been drawn
    x WHERE                a crash                l WHERE   a silent loop
    c JSON, v JSON         a function is called, and returns
    e STATUS MILLISECONDS  the case has ended, having used this much processor time

A site is the place in the program that draws. If sites are listed, only they are
dice. In mode 0 every draw is noise: a hash of the site, the count and SALT, with
another salt for the SHAKEN site. In mode 1 the dice show the FACEs. In mode 2
every draw is the program's own.
"""
