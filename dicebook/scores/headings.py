"""The headings and labels that have a meaning, as patterns for whole cells in lower case.

The manual's page on score files publishes these lists. Any other heading means nothing.
"""

_GAP = "[ _.-]?"
_UNIT = r"( ?[(\[].*[)\]])?[.:?]?"

SCORE = (
    f"((my|your|final|game|total){_GAP})?(scores?|points|pts|runs|strokes|guesses|punkte|punktzahl"
    "|puntos|puntuación|pontos|punti|punteggio|punten|poäng|punkty|wynik|очки|得分|得点|スコア"
    f"|점수){_UNIT}"
)
# A total or a time is the score only beside its own parts, such as Hole 1 or +/-.
WHOLE = f"(total|time){_UNIT}"
PART = r"(?!player|p ?\d|team|score).*\d|\W+"
HOLE = rf"(hole|h){_GAP}\d+"
ONE_GAME = rf"(game|round|match|week|g|r){_GAP}#?\d+"
# Somewhere in a heading, this says that the scores are times.
TIMED = r"(?<!life)(?<!\ball.)time|zeit|elapsed|((?<!over)laps?|secs?|seconde?[si])(?![a-z])"
FRACTIONAL = f"{TIMED}|average|avg|mean|speed"
LOWER_IS_BETTER = {"runs": False, "strokes": True, "guesses": True}
# A heading with one of these words says what was measured, so it is no player's name.
MEASURE = (
    r"(.*[\W_])?(score|point|pts|total|sum|average|avg|mean|best|worst|high(est)?|low(est)?|winning"
    "|result|time|second|minute|duration|move|turn|level|line|game|round|set|win|won|loss(es)?|lost"
    "|kill|death|assist|goal|hit|error|mistake|putt|gross|net|strike|spare|ball|rating|elo|bonus"
    "|count|number|value|before|after|raw|wpm|acc(uracy)?|speed|distance|height|weight|[xy]|for"
    "|against|record|target|fairway|green|slope|length|brutto|netto|gesamt|summe|rekord|zeit|front"
    "|back|in|out|left|right|scored|conceded|streak|[46]s)s?"
    r"([\W\d_].*)?"
)

PLAYER = (
    f"((player|user|nick)({_GAP}name|({_GAP}ref)?{_GAP}id)?|(full |first |your )?name|who|person"
    "|student|participant|subject|athlete|bowler|golfer|batsman|batter|bot|spieler(in)?|joueur|nom"
    "|jugador|nombre|giocatore|jogador|nome|speler|naam|spelare|gracz|имя|игрок|名前|姓名|이름):?"
)
OPPONENT = f"(opponent|opposition|opp|against|versus|vs?|rival|loser|gegner)({_GAP}name)?[.:]?"
# A column under one of these describes the games, and is not who played them.
NOTE = "note|comment|remark|notiz|bemerkung|kommentar"
SETTING = (
    rf"{OPPONENT}|(.*[\W_])?({NOTE}|course|ground|venue|location|place|club|event|league|alley|lane"
    "|tee|hole|layout|map|board|table|level|round|stage|difficulty|mode|type|format|variant|size"
    "|category|language|device|platform|weather|wind|mood|colou?r|side|home|away|word|scramble"
    "|penalty|inn(ing)?|pos(ition)?|(week)?day|week|month|year|season|session|result|outcome|winner"
    "|song|track|title|answer|solution|grade|medal"
    r"|status|dismissal|how out|ort|bahn|platz|tag|jour|lieu|día|lugar)s?([\W\d_].*|name)?"
)
# A column under one of these may hold kinds of game, whose scores cannot be compared.
KIND = (
    r"(.*[\W_])?(holes|par|size|distance|length|players|difficulty|mode|type|puzzle|course|layout"
    r"|map|board|track|variant|format|category|event|discipline)([\W\d_].*|name)?"
)
DATE = (
    r"day|(.*[\W_])?(dates?|datetime|(time)?stamp|ts|unix|epoch|when|played|created|datum|fecha"
    r"|data|дата|日付)([\W_].*)?"
)
GAME = (
    rf"№|#|n[or]\.?|(game|match|round|solve|puzzle|trial|attempt)({_GAP}(no\.?|num|number|id|#))?"
)
_TIME_OF_DAY = f"start{_GAP}time|time of day|uhrzeit|heure|hora"
CLOCK = f"{_TIME_OF_DAY}|time|zeit"
PERIOD = "day|week|year|season"
WEEKDAY = r"(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?"
NO_SCORE = (
    rf"{GAME}|{PERIOD}|{_TIME_OF_DAY}|(.*[ _.-]|user|player)?id|index|row|unnamed: \d+|date|when"
    "|month|timestamp|rank|pos|par|age|handicap"
)

_GAME_IS = f"((is|was|game){_GAP})?"
FINISHED = f"{_GAME_IS}(finished|completed?|done|solved|ended|game{_GAP}over){_UNIT}"
UNFINISHED = (
    f"{_GAME_IS}(unfinished|incomplete|abandoned|aborted|censored|dnf|did not finish|quit|stopped"
    f"|(not|bailed){_GAP}out|not (finished|completed?)|in progress|retired(?! out)( .*)?){_UNIT}"
)
STATUS = f"{_GAME_IS}(status|state|result|outcome|end(ing)?|completion|dismissal){_UNIT}"
YES = r"y|yes|t|true|1(\.0)?|x|[✓✔✅]|ja|wahr|oui|vrai|s[ií]"
NO = r"n|no|f|false|0(\.0)?|[✗✘❌]|nein|falsch|non|faux"

WINNER = "winners?|won by|who won[?]?|victor|gewinner|sieger|gagnant|ganador"
DRAW = "draw|drawn|tie|tied|nobody|no one|none|remis|unentschieden|½-½|1/2-1/2"
RESULT = "results?|outcome|w/l|w/d/l|w[io]n[?]?|ergebnis|résultat|resultado"
# What a result is worth to the player who is named first.
OUTCOMES = {
    **dict.fromkeys(["win", "won", "w", "victory", "1-0", "1:0", "1", "yes", "sieg"], 1.0),
    **dict.fromkeys(["draw", "drawn", "drew", "d", "tie", "tied", "t", "=", "½-½", "½"], 0.5),
    **{"½:½": 0.5, "remis": 0.5, "unentschieden": 0.5, "niederlage": 0.0},
    **dict.fromkeys(["loss", "lost", "lose", "l", "defeat", "0-1", "0:1", "0", "no"], 0.0),
}
ROLL = r"(d\d+ |di[ec]e? )?(rolls?|rolled|throws?|faces?)|die|dice|d\d+"

TOTAL = (
    r"((.*[ (\[]|sub-?)?(totals?|average|avg)( ?[:(].*| for .*)?|(course )?par"
    r"|sum|mean|overall|median|target|goal|gesamt|summe|(durch)?schnitt|mittelwert|somme|moyenne"
    r"|suma|promedio|m[eé]dia|totale|totaal|gemiddelde|итого|(.* )?(合計|集計|平均)"
    r"|(.* |gesamt)(ergebnis|summe|mittelwert))"
    r"( scores?| points)?[\W\d]*|(high|top|best) ?score\W*"
)
GRADE = "difficulty|level|skill|mood|form|weather"  # under which Average is no label
# These label a summary if they come only once. Max and Min may still be names.
EXTREME = r"(max(imum)?|min(imum)?|best|worst|highest|lowest|record|count|games|sd|std\D*)\W*"
# What tells a header from a title.
KNOWN = f"{SCORE}|{PLAYER}|{GAME}|{WINNER}|id|date|time|result|opponent"
