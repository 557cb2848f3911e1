"""The words that say what a date is the date of, in the corpus's main languages."""

from curation.dating.basis import Basis
from curation.dating.words import vocabulary

_RECORDED = vocabulary("""
    recorded filmed taped videotaped shot interviewed conducted held recording footage
    aufgenommen aufgezeichnet gedreht gefilmt aufzeichnung aufnahme mitschnitt
    enregistré enregistrée enregistrés filmé filmée tourné enregistrement
    grabado grabada filmado filmada grabación realizada gravado gravada gravação
    registrato registrata girato girata registrazione opgenomen gefilmd opname
    inspelad inspelat filmad filmat optaget filmet innspilt opptak
    nauhoitettu kuvattu tallennettu äänitetty nagrano nagrany nagrana nagrane nagranie
    natočeno nahráno záznam kaydedildi kayıt çekim записано записан записана снято запись
    direkam rekaman
""")
_AIRED = vocabulary("""
    aired airdate broadcast broadcasted televised telecast streamed
    ausgestrahlt gesendet erstausstrahlung sendung diffusé diffusée diffusion émission
    emitido emitida emisión transmitido transmitida exibido exibida trasmesso trasmessa puntata
    uitgezonden uitzending sändes sänt sendt esitetty wyemitowano emisja vysíláno odvysíláno
    yayınlandı эфир эфира выпуск ditayangkan disiarkan
""")
_LIFE = vocabulary("""
    born birth birthdate birthday dob died death married founded established elected
    geboren geb geburtstag geburtsdatum gestorben verstorben starb gegründet
    né née naissance mort morte décédé décédée nacido nacida nació nacimiento murió falleció
    nato nata nascita morto morta nascido nascida nasceu faleceu overleden
    född født fæddur fædd död død syntynyt kuollut urodzony urodzona urodził urodziła ur
    zmarł zmarła narozen narozena narozený narodil narodila zemřel zemřela doğum doğumlu
    родился родилась рождения умер умерла lahir kelahiran meninggal
""")
COPYRIGHT = vocabulary("copyright copyrighted © ℗ urheberrecht")
_PUBLICATION = COPYRIGHT | vocabulary("""
    dvd released release releases releasing published uploaded
    reuploaded reupload remaster remastered updated theaters theatres cinemas stores coming
    available premieres premiered premiering opens airs starts begins returns tickets preorder
    kinostart kino erscheint erschienen veröffentlicht veröffentlichung erhältlich
    sortie sorti salles cinéma disponible publié publiée estreno cines lanzamiento publicado
    uscita pubblicato estreia lançamento bioscoop verschijnt verschenen biopremiär
    premiera vizyon премьера релиз опубликовано rilis dirilis bioskop
""")
_PERIOD = vocabulary("""
    about since until till before remembering remembers anniversary
    seit bis ab depuis jusqu desde hasta sinds sedan siden sejak
""")

CUES = {
    **dict.fromkeys(_RECORDED, Basis.CUED),
    **dict.fromkeys(_AIRED, Basis.AIRED),
    **dict.fromkeys(_LIFE | _PUBLICATION | _PERIOD, Basis.UNRELATED),
}
"""Each speaks of a date that follows it."""

TAKE_A_PLACE = _RECORDED | _AIRED | _LIFE
"""A place or a channel may stand between these and their date."""

NEED_A_SUBJECT = vocabulary("shot held conducted recording realizada tourné girato girata")
"""Said of so much else that they count only at the start of a clause or after `THIS_VIDEO`."""

LATE_CUES = {
    **dict.fromkeys(
        vocabulary("aufgenommen aufgezeichnet opgenomen kaydedildi kaydedilmiştir çekilmiştir"),
        Basis.CUED,
    ),
    **dict.fromkeys(
        vocabulary("geboren gestorben doğumlu doğdu рождения release remaster remastered"),
        Basis.UNRELATED,
    ),
}
"""Each speaks of a date that it follows."""

TALKS = vocabulary("""
    interview speech lecture conversation entretien entrevista intervista gespräch rede intervju
    haastattelu wywiad rozhovor интервью wawancara
""")
"""Cues only with `FROM`: "1917 interview" and "interview on 1984" may be about works."""

OPENERS = TALKS.union(CUES)

FROM = vocabulary("from vom aus von uit från fra vuodelta z ze от dari")

ON = vocabulary("on am le el il op den dne dnia")
"""These lead to a day."""

PREPOSITIONS = (
    FROM
    | ON
    | vocabulary("""
    in at of during im bei en à au du de del em no na nel nell dell a te i på w we v ve в на pada di
""")
)
FILLERS = PREPOSITIONS | vocabulary("""
    live original originally first back early late around circa ca c the date year this s
    spring summer autumn fall winter monday tuesday wednesday thursday friday saturday sunday
    dem jahr jahre l année año ano anno día dia jaar år roku roce vuonna tahun tanggal tarihi
    tarihinde yılında года году г się se
    montag dienstag mittwoch donnerstag freitag samstag sonntag
    lundi mardi mercredi jeudi vendredi samedi dimanche
""")
"""May stand between a cue and its date."""

THIS_VIDEO = TALKS | vocabulary("""
    this dies ceci video vidéo vídeo видео clip footage talk episode segment session panel keynote
    webinar discussion podcast performance recording broadcast vortrag folge sendung émission
    épisode episodio puntata aflevering
""")

NARRATIVE = vocabulary("""
    he she they who which when was were had been wurde wurden hatte été était fue foi werd był
    была был
""")
"""A clause with one of these tells a story, unless its subject is `THIS_VIDEO`."""

WORKS = vocabulary("""
    song songs album albums track single film films movie movies series sitcom drama novel
    lied chanson canción canzone película filme serie песня альбом фильм lagu
""")
"""What was recorded or aired, where it is not this video."""

VERSIONED = vocabulary("""
    v ver version build patch firmware ios macos android score record time won wins lost
""")
"""What three short numbers may name or measure."""

NUMBERED = vocabulary("episode ep folge nr room flight act img dsc mvi tel isbn")
"""What a number that looks like a year may count."""

UNITS = vocabulary("""
    subscribers subs followers views likes people dollars euro euros pounds points years
    m km kg meters metres miles calories abonnenten abonnés
""")

TOURS = vocabulary("tour tournee tournée gira")
ANNOUNCING = vocabulary("announce announces announced announcement upcoming dates tickets termine")

EVENTS = vocabulary("""
    festival fest filmfestival filmfest festiwal festivali фестиваль awards premios prêmio gala
    conference conférence conferencia konferenz konferencja congress kongress congrès congreso
    convention con comiccon summit forum форум expo symposium parteitag messe buchmesse
    sdcc nycc wondercon paleyfest ted tedx tedglobal tedmed sxsw ces gdc gamescom vidcon davos
    sundance cannes berlinale tiff tribeca oscars emmys grammys globes baftas
""")
"""Gatherings at which people are filmed. Tournaments are left out: they are talked about for
years."""

LOOKING_BACK = vocabulary("""
    about since after recalls remembers remembering reflects reacts react reaction review
    winner winners champion nominee best sobre über gewinner gagnant ganador vincitore
""")
"""Near an event, these make it a subject and not a place."""

COMPILATIONS = vocabulary("""
    compilation compilations playlist supercut montage megamix mashup bloopers fails moments
    zusammenschnitt momente bêtisier recopilación recopilatorio momentos compilação compilado
    compilatie kompilacja derleme подборка сборник нарезка kompilasi
""")
"""A title with one of these has the year in which older clips were cut together."""
