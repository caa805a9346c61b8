module toah

go 1.25
