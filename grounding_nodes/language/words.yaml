# The built-in words: the terminals of grammar.peg. A class is a list of phrases, or a list for each of its meanings.
# A phrase may be in many classes, and may still name a thing ("top", "can") unless it is RESERVED.

# These never describe anything.
RESERVED: >-
  a, about, above, across, actually, after, again, against, all, almost, along, also, although, always, am, among, an,
  and, another, any, anybody, anyone, anything, anyway, are, around, as, at, atop, be, because, been, before, behind,
  being, below, beneath, beside, besides, between, both, but, by, called, could, did, do, does, doing, down, during,
  each, either, else, enough, even, ever, every, everybody, everyone, everything, except, few, for, from, had, has,
  have, having, he, hello, her, here, hers, hey, hi, him, his, how, however, i, if, in, inside, instead, into, is, it,
  its, itself, just, let, like, many, may, maybe, me, might, mine, more, most, much, must, my, myself, named, near,
  neither, never, next, no, nobody, none, nope, nor, not, nothing, now, of, off, oh, ok, okay, on, once, one, ones,
  only, onto, or, other, others, our, ours, out, over, perhaps, please, probably, quite, rather, really, several, shall,
  she, should, since, so, some, somebody, someone, something, sorry, still, such, than, thank, thanks, that, the, their,
  theirs, them, then, there, these, they, this, those, though, through, to, today, tomorrow, tonight, too, toward,
  towards, under, underneath, unless, unlike, outside, titled, entitled, until, up, upon, us, used, very, was, we, were, what, whatever, when, where,
  whether, which, while, who, whom, whose, why, will, with, without, would, yeah, yep, yes, yesterday, well, oops, away, upward, upwards, later, yet, you, your,
  yours, yourself, seems, seem, appears, appear, looks, resembles, resembling, contains, containing, means, 's

# Dropped before parsing.
HESITATION: um, umm, ummm, uh, uhh, uhm, er, erm, hm, hmm, mm, mmm, ah, eh, ahem
CONTRACTION:
  is not: isnt, aint, ain't
  are not: arent
  do not: dont
  does not: doesnt
  did not: didnt
  was not: wasnt
  can not: cant, can't, cannot
  will not: wont, won't
  that is: thats
  what is: whats
  there is: theres
  here is: heres
  where is: wheres
  they are: theyre
  i am: im
  i have: ive
  we have: weve
  you are: youre
  it will: itll
  that would: thatd
  who is: whos
  do not know: dunno
  let us: let's, lets
  going to: gonna
  want to: wanna
  kind of: kinda
  sort of: sorta
  give me: gimme
  let me: lemme
CLITIC: {not: n't, are: "'re", am: "'m", have: "'ve", will: "'ll", would: "'d", "'s": "'s"}
REPAIR: >-
  i mean, i meant, i meant to say, no i mean, no i meant, sorry i mean, sorry i meant, or rather, no wait, wait no,
  no sorry, sorry no, sorry, oops, actually no, no actually, make that, scratch that, correction, no no, er no, oh no

ABBREVIATION: dr, mr, mrs, st, oz, ft, vs, approx

# Determiners and pronouns
THE: the
OWNED: my, your, our, his, her, their
A: a, an, a single, one single, any, just one, only one
ANOTHER: another, one more, a different
SOME: some, several, a few, few, many, a lot of, lots of, a bunch of, a group of, a pile of, multiple
PAIR: a pair of, a couple of, a couple, pair of, the pair of, this pair of, that pair of
ALL: all, every, each
BOTH: both
NONE: none, neither, not one
ONE: one
NUMBER: {
  2: two, 3: three, 4: four, 5: five, 6: six, 7: seven, 8: eight, 9: nine, 10: ten, 11: eleven, 12: "twelve, a dozen",
  13: thirteen, 14: fourteen, 15: fifteen, 16: sixteen, 17: seventeen, 18: eighteen, 19: nineteen, 20: twenty}
ORDINAL: {
  -1: "last, latter", 1: "first, former", 2: second, 3: third, 4: fourth, 5: fifth, 6: sixth, 7: seventh,
  8: eighth, 9: ninth, 10: tenth, 11: eleventh, 12: twelfth, 13: thirteenth, 14: fourteenth, 15: fifteenth,
  16: sixteenth, 17: seventeenth, 18: eighteenth, 19: nineteenth, 20: twentieth}
THIS: this, that
THESE: these, those
IT: it
THEY: they, them
EVERYTHING: everything
NOTHING: nothing
SOMETHING: something, anything
OTHER: other, remaining
OTHERS: others, rest, each other, one another, everything else
THING: thing, object, item, thingy, stuff, guy, fella, fellow
THINGS: things, objects, items, ones, guys
HERE: here, there, over here, over there, right here, right there, down here, up here, in view, in front of you, in front of me
# Plural in form, and one thing.
PAIRED: scissors, pliers, tongs, tweezers, shears, goggles, sunglasses, eyeglasses, headphones, earphones, binoculars

# "A picture of a cube" and "a kind of cube" are about a cube.
WRAPPER: >-
  picture of, pictures of, image of, images of, photo of, photos of, photograph of, photographs of, pic of, view of,
  views of, closeup of, close up of, example of, examples of, kind of, kinds of, sort of, type of, types of, form of,
  variety of, piece of, pieces of, shape of, set of, pair of, bunch of, bit of, chunk of, lump of, slice of, head of,
  heads of, ear of, ears of, side of, back of, backside of, front of, model of, shade of, version of
# "Red coloured" and "arch shaped" say "red" and "arch".
SUFFIX: >-
  color, colour, colored, coloured, colors, colours, in color, in colour, shape, shaped, shapes, in shape, size, sized,
  in size, looking, like, ish, type, style, 3d
DEGREE: >-
  very, really, so, super, quite, pretty, rather, fairly, slightly, somewhat, mostly, mainly, completely, totally, entirely, a bit,
  a little bit, kind of, sort of, extremely, nearly, almost, partly, 3d, 3 d, three dimensional, 3 dimensional, single
UNIT: oz, ounce, ml, liter, litre, ft, foot, inch, in, cm, mm, meter, metre, gram, piece, pack, sided
MORE: more, most
LESS: less, least
SIZE:
  big: big, large, huge, giant
  small: small, little, tiny
  tall: tall, high
  short: short, low
  long: long
  wide: wide, broad, fat, thick
  narrow: narrow, thin, skinny, slim
  dark: dark
  light: light, bright, pale

# Places and relations
SIDE:
  left: left, left hand, lefthand, far left, very left
  right: right, right hand, righthand, far right, very right
  middle: middle, centre, center, central, very middle
  front: front, foreground, very front
  back: back, rear, background, very back, far end, far side
  far: far
  near: near
  front left: front left, left front, bottom left, lower left
  front right: front right, right front, bottom right, lower right
  back left: back left, left back, top left, upper left, rear left
  back right: back right, right back, top right, upper right, rear right
OUTERMOST:
  left: leftmost, left most, furthest left, farthest left, furthest to the left, farthest to the left, most left
  right: rightmost, right most, furthest right, farthest right, furthest to the right, farthest to the right, most right
  middle: middlemost
  front: frontmost, front most, foremost, furthest forward
  back: backmost, rearmost, furthest back, farthest back
DISTANCE:
  near: nearest, closest, nearer, closer
  far: farthest, furthest, farther, further
LEVEL:
  on top of: top, topmost, top most, upper, uppermost
  under: bottom, lower, bottommost
EDGE: side, hand side, end, edge, corner, part, half
VIEWER:
  tutor: my, me, mine, us, our
  robot: your, you, yours, the robot, the camera
AT: on, at, in, to, toward, towards, over on, over to, off to, near
LATERAL:
  left of: left of, left side of, left hand side of, left from, left to
  right of: right of, right side of, right hand side of, right from
RELATION:
  in front of: in front of, infront of, infront, in front, before, ahead of, in the front of, at the front of
  behind: behind, in back of, at the back of, in the back of, beyond
  next to: >-
    next to, beside, besides, by, near, near to, nearby, close to, alongside, adjacent to, touching, against,
    leaning on, leaning against, right by, among, next
  on top of: on top of, ontop of, ontop, on top, on the top of, on, onto, on to, atop, upon, above, over
  under: under, underneath, beneath, below
  in: in, inside, inside of, into, in to, within
  far from: far from, far away from, away from
BETWEEN: between, in between, in the middle of
GOAL: into, onto, in to, on to, to
SURFACE: >-
  table, tabletop, table top, desk, counter, countertop, bench, workbench, surface, floor, ground, turntable, mat, scene,
  picture, image, photo, view, background, workspace
PLACED: >-
  sitting, sits, sit, sat, standing, stands, lying, lies, laying, lays, resting, rests, placed, located, positioned,
  situated, stacked, kept, balanced, balancing, perched, facing, leaning, shown, pictured, presented
EXACTLY: right, just, directly, immediately, very, somewhere, all the way, way, slightly

# Verbs
IS: is, 's
ARE: are
SEEMS: >-
  looks, look, seems, seem, appears, appear, seems to be, seem to be, appears to be, appear to be, looks to be,
  is looking, looks to me, seemed, would be, must be, will be, should be, may be, might be, could be, resembles, resembling
NOT: not
ADVERB: >-
  also, just, actually, really, definitely, clearly, obviously, basically, simply, probably, still, indeed, in fact,
  now, only, again, certainly, you know, maybe, either, usually, possibly, perhaps, apparently
HEDGE: >-
  like, kind of, sort of, kind of like, sort of like, something like, more like, more of, what looks like,
  what appears to be, what seems to be
NAMED: >-
  called, commonly known as, also known as, also called, named, known as, referred to as, what we call, what i call,
  what you call, what is called, what people call, what is known as
MADE: made of, made from, made out of, painted in, painted, colored, coloured, color, colour
LIKE: shaped like, in the shape of, with the shape of, resembling, resembles, similar to
SHOWING: >-
  here is, here are, here we have, here i have, here you have, here you see, here comes, look at, take a look at,
  have a look at, check out, you can see, you see, we can see, we see, i see, i can see, you are looking at,
  let me show you, what we have here is, what i have here is, what you see is, what you see here is, now we have,
  next we have, next is, next up is, next up, next comes, notice, observe, behold, meet, see, looks like, it shows,
  this shows, looking at, what i am seeing is, what i see is, the picture shows, the image shows, appears to be,
  seems to be, say hello to, there goes
# What a tutor may say after "I" or "we", in any tense.
PRESENTING: >-
  put, putting, put down, putting down, placed, placing, set down, setting down, added, adding, brought, holding,
  showing you, looking at, pointing at, pointing to, touching, seeing, giving you
ANNOUNCING: >-
  i am going to show, i am going to teach, i am going to put, i am going to add, i will show, i will teach, i will put,
  i will add, i want to show, i want to teach, i would like to show, i would like to teach, let me teach,
  we are going to learn, let us learn, let us start, let us begin, let us get started, let us go on, let us continue,
  let us move on, let us try, moving on
HAVING: there is, there are, there appears to be, there seems to be, i have, we have, i have got, we have got, i got, we got, you have
VERB:
  show: >-
    show, show me, show us, find, find me, locate, identify, look for, search for, spot, indicate, highlight, select,
    let me see, i am looking for
  point: point to, point at, point out, point toward, point towards, point
  pick_up: pick up, pick, pick out, grab, grasp, take, lift, lift up, get, hold, hold up, raise, choose
  give: >-
    give me, give, hand me, hand over, hand, pass me, pass, bring me, bring, fetch, fetch me, get me, can i have,
    may i have, could i have, can i get, could i get, let me have, i want, i need, i would like, id like
  touch: touch, tap, poke
  reach: go to, reach for, move to
  push: push, nudge, press
  pull: pull, drag
  turn: turn, rotate, spin, twist
  flip: flip, turn over, flip over
  roll: roll
  shake: shake
  throw: throw, toss
  open: open
  close: close, shut
  pour: pour
  knock_over: knock over, knock down, knock, tip over, topple
  release: release, let go of
  remove: remove, take away, put away, throw away, clear away, get rid of
MOVE:
  put: put, place, set, drop, stack, lay, put down, set down, stick
  move: move, slide, shift
PARTICLE: up, out, down, over, around, back, to me, for me, to us, away
ASKING: >-
  can you, could you, would you, will you, i want you to, i would like you to, i need you to, try to, try and, go and, go,
  go ahead and, are you able to, do you think you can, do you think you could
WONDERING: >-
  tell me, do you know, do you remember, i wonder, any idea, guess, say, let me know, show me, point to, do you think,
  would you say

# Around a clause
LEAD: >-
  so, and, but, well, now, then, also, oh, okay, ok, alright, all right, right, please, robot, hey, look, see, listen,
  actually, next, first, finally, anyway, like, you know, i think, i think that, i believe, i guess, i would say, maybe,
  probably, basically, again, sorry, oops, wait, just, remember, remember that, note that, let us see, let me see,
  only, carefully, gently, slowly, quickly, in this picture, in this image, in the picture, in this scene, as you can see, believe it or not,
  by the way, and then, this time
TRAIL: >-
  please, too, as well, also, now, then, again, though, actually, i think, i guess, i believe, you know, you see, robot,
  okay, ok, thanks, thank you, right now, instead, for me, indeed, at all, exactly, in total, altogether,
  carefully, gently, slowly, quickly, this time
TAG: right, correct, is not it, is it not, is it, are not they, are they not, are they, yes, yeah, or not, huh, no
# After one of these, the rest of a sentence asserts nothing.
VEIL: >-
  if, whether, not, never, unless, suppose, imagine, pretend, wonder, doubt, said, says, thought, wish, when, because,
  why, how, who, what, where, was, were, would, sure, ask, asked, hope
# These go on about the same thing, with words that are not about its looks.
ASIDE: with, without, has, have, having, which, that, used, for, made, containing, contains, titled, entitled, being, so, or, from, of, it, its, but
"YES": >-
  yes, yeah, yep, yup, correct, exactly, that is right, that is correct, that is it, that is the one, yes it is,
  i do, yes i do, indeed, sure, uh huh, mhm, you got it, you are right, affirmative, of course, true, absolutely
"NO": >-
  no, nope, nah, wrong, incorrect, that is wrong, that is incorrect, that is not right, that is not correct,
  that is not it, you are wrong, not quite, not really, no it is not, negative, that is not true, not at all,
  try again, guess again
NEITHER: neither, neither one, neither of them, none, none of them, none of those
EITHER: >-
  either, either one, either of them, any, any one, any of them, whichever, whichever you like, it does not matter,
  does not matter, you choose, you pick, i do not care
WRONG_ONE: wrong one, the wrong one, that is the wrong one, not that one, not this one, wrong object, it is not that one
MEANT: i mean, i meant, i meant to say, or rather, make that, correction
STOP: stop, stop it, stop that, halt, stop stop, freeze, abort
UNDO:
  undo: >-
    undo, undo that, undo it, undo this, undo the last one, undo the last thing, undo the last sentence, delete that,
    erase that, take back the last one
  cancel: >-
    take that back, i take that back, take it back, i take it back, scratch that, strike that, cancel that, cancel,
    forget that, forget it, forget what i said, forget what i just said, ignore that, disregard that, i made a mistake,
    that was a mistake, that was wrong, wrong word, go back
FORGET: forget, forget about, unlearn, delete, erase
WORD_FOR: the word, the words, the name, the term, the colour, the color, word
MEANS: means, means the same as, is the same as, is another word for, is another name for, is the same thing as
SPELLED: it is spelled, it is spelt, that is spelled, that is spelt, spelled, spelt, you spell it, spell it
LIKEWISE: so is, so are, same for, same with, the same goes for, same goes for
ASPECT:
  colour: color, colour, colors, colours, shade
  shape: shape, shapes
  size: size
SURVEY: >-
  what do you see, what can you see, what you see, what you can see, what else do you see, what are you seeing,
  what are you looking at, what is there, what is here, what have we got, what do we have, what is in front of you,
  what objects do you see, what objects can you see, what things do you see, what objects are there, look around,
  describe what you see, describe everything, list the objects, list everything, name everything, do you see anything,
  can you see anything, what is on the table, what else is on the table, what objects are on the table,
  what colors do you see, what colours do you see, what shapes do you see, describe the table, describe the scene, describe the objects
VOCABULARY: >-
  what words do you know, which words do you know, what words you know, which words you know, what do you know,
  what you know, what have you learned, what have you learnt, what did you learn, what words have you learned,
  which words have you learned, what words did you learn, how many words do you know, list your words, list the words,
  list the words you know, what is your vocabulary, your vocabulary, what names do you know, which names do you know,
  what colors do you know, what colours do you know, which colors do you know, which colours do you know,
  do you know any words, what shapes do you know, what objects do you know, what things do you know
SO_FAR: so far, today, now, already, by now
REPEAT: >-
  say that again, say it again, say again, repeat, repeat that, repeat it, come again, pardon, pardon me,
  what did you say, what was that, once more, one more time, i did not hear you, i did not catch that
SOCIAL:
  greeting: hello, hi, hi there, hello there, hey there, hey robot, good morning, good afternoon, good evening, greetings, howdy
  farewell: bye, goodbye, good bye, bye bye, see you, see you later, good night, that is all, we are done
  praise: >-
    good job, great job, nice job, well done, good work, nice work, great work, very good, good robot, good, great,
    perfect, excellent, awesome, nice, brilliant, bravo, you are doing great, that is great, that is good
  thanks: thanks, thank you, thanks a lot, thank you very much, thank you so much, cheers
  help: >-
    what can you do, help, help me, what can i say, what should i say, what do you do, how does this work,
    how do i teach you, what can i ask, what can i ask you, what do i do
  identity: who are you, what are you, what is your name
  wellbeing: how are you, how are you doing, how is it going, are you okay, are you ok
  reason: why, why not, how do you know, how come, are you sure, really
  presence: can you hear me, do you hear me, are you there, are you listening, are you ready, are you awake
  cancel: never mind, nevermind, leave it
  pause: >-
    hang on, hold on, wait, one moment, one second, one sec, just a second, just a sec, just a moment, just a minute,
    give me a second, give me a minute, give me a moment, let me think, hang on a second, wait a second, wait a minute,
    oh no, oops, i do not know, not sure, i am not sure, okay, ok, alright, all right
