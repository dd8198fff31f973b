"""What the study board says."""

HOW_TO_DRAW = (
    "Choose a tile above and click or drag over its squares, or type the rows: 0 to 8, F for a flag, "
    "C for covered. You can also paste or drop a position."
)
ASKS = "A click on a covered square now shows what it may hold."
COVERS = "A click or a drag now covers squares."
FLAGS = "A click or a drag now flags squares."
NUMBERS = "A click or a drag now sets squares to {number}."
NO_COUNT = "The odds need the number of mines on the whole board, flagged ones too."
NOT_WHOLE = "The odds need the whole board and its number of mines. This may be only a part of one."
USUAL_COUNT = "The position does not give its number of mines. This size usually has {mines}."
SHOWN_COUNT = "This game is lost, and shows {mines:,} {mines:mine|mines}. Give the number on the whole board."
COUNT_REMARK = "The text says “{remark}”. Give the number on the whole board, flagged ones too."
UNSEEN_EDGES = (
    "No frame shows that the board ends on {sides:this side|these sides}: {names}. "
    "If the picture is cut from a larger board, the odds would be wrong, so cancel."
)
DOUBTFUL = (
    "{squares:The square with a diamond was|The {squares:,} squares with a diamond were} hard to read. "
    "The odds wait for your answer."
)
LOOK_ALIKE = "{squares:This square was hard to read|This is one of {squares:,} squares that look alike}."
PLACE = "It is in row {row}, column {column}."
IF_UNSURE = "If you cannot tell, choose Covered."
QUESTIONS_LEFT = "{questions:One more question follows|{questions:,} more questions follow}."
SEVERAL_BOARDS = "The screenshot shows {boards} boards. Pick the one to study."
BOARD_CHOICE = "Board {number}: {rows} × {columns}"
LOST = "This game is lost. Its mines are covered again."
LOST_AT = (
    "This game was lost at the {squares:diamond|diamonds} (risk {chance}). Here it is before that click."
)
TRYING = "Trying {number} here."

SAFE = "{safe:One square is|{safe:,} squares are} certainly safe."
WRONG_FLAGS = "{flags:One flag is|{flags:,} flags are} certainly wrong."
MUST_GUESS = "No square is certainly safe."
CLEARED = "Nothing is left to open: every covered square is a mine."
ESTIMATE = "This position is too large to work out, so these odds are an estimate."
RIVALS = "Small figures: other guesses' chances to win."

TOO_FEW_AROUND = (
    "The outlined {number} is impossible: it touches {covered:word} covered {covered:square|squares}."
)
ALL_TOO_FEW_AROUND = "Each of the {numbers:word} outlined numbers touches too few covered squares."
NUMBERS_CLASH = (
    "No layout of mines fits the {numbers:outlined number|{numbers:word} outlined numbers together}."
)
TOO_FEW_MINES = "The numbers need at least {least:,} {least:mine|mines}, but the count is {mines:,}."
TOO_MANY_MINES = "There is room for at most {most:,} {most:mine|mines}, but the count is {mines:,}."
COUNT_RULED_OUT = "No layout with exactly {mines:,} {mines:mine|mines} fits the numbers."

IS_OPEN = "That square is open. To change it, type a digit or choose a tile above."
IS_A_MINE = "This square is certainly a mine."
IS_SAFE = "This square is certainly safe."
MAY_BE_A_MINE = "This square's chance of a mine is {chance}."
WINS = "Opening it next wins {chance} of games, with perfect play."
TRY_ONE = "Try a number that it may show:\n"
NUMBER_CHANCE = "{number} ({chance})"
