"""What the heading of a column in a class list means, in the languages that schools' systems export."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from anyascii import anyascii

# A "name" is a whole name, or the family name where a given name stands beside it. A "number" may be the system's own.
Kind = Literal["whole", "name", "given", "middle", "family", "id", "number", "login", "email", "section", "other", ""]
NAMES: tuple[Kind, ...] = ("whole", "name", "given", "middle", "family")

_HEADINGS: dict[Kind, str] = {
    "whole": """full name, display name, sortable name, name and surname, first and last name, last first, lastfirst,
        last name first name, first name last name, surname forename, name original name, user, participant, attendee,
        student, pupil, learner, child, member, vollständiger name, name vorname, nachname vorname, schüler, schülerin,
        schüler in, schüler innen, teilnehmer, teilnehmer in, studierende, nom complet, nom prénom, nom et prénom,
        prénom nom, élève, étudiant, nombre completo, apellidos y nombre, apellidos y nombres, nombre y apellidos,
        apellidos nombre, alumno, alumno a, estudiante, nome completo, aluno, cognome e nome, nominativo, alunno,
        studente, volledige naam, leerling, elev, oppilas, imię i nazwisko, nazwisko i imię, uczeń, jméno a příjmení,
        žák, ad soyad, adı soyadı, öğrenci, фио, ф и о, полное имя, ученик, студент, піб, ονοματεπώνυμο, họ và tên,
        họ tên, nama lengkap, nama siswa, 姓名, 学生姓名, 學生姓名, 氏名, 성명, الاسم الكامل, اسم الطالب, שם מלא""",
    "name": """name, nom, nombre, nome, naam, namn, navn, nimi, név, nume, nama, jméno, meno, ime, ad, adı, isim, имя,
        ім'я, име, όνομα, tên, 名前, 名字, 이름, الاسم, نام, שם, नाम, ชื่อ""",
    "given": """first name, first, given name, forename, christian name, fname, vorname, prénom, voornaam, roepnaam,
        primeiro nome, nome próprio, förnamn, fornavn, etunimi, imię, imiona, křestní jméno, keresztnév, utónév,
        prenume, vardas, vārds, rufname, eesnimi, nama depan, 名, الاسم الأول, שם פרטי""",
    "middle": "middle name, middle, middle initial, tussenvoegsel, voorvoegsel, отчество, по батькові, tên đệm",
    "family": """last name, last, surname, family name, lname, nachname, familienname, nom de famille, apellido,
        primer apellido, segundo apellido, apellido paterno, apellido materno, cognoms, sobrenome, apelido, cognome,
        achternaam, efternamn, etternavn, efternavn, sukunimi, nazwisko, příjmení, priezvisko, prezime, priimek,
        vezetéknév, nume de familie, pavardė, uzvārds, perekonnanimi,
        soyad, soyadı, фамилия, прізвище, επώνυμο, επίθετο, họ,
        nama belakang, 姓, 姓氏, 성, اسم العائلة, الاسم الأخير, نام خانوادگی, שם משפחה, นามสกุล""",
    "id": """student id, student number, student no, student id number, pupil id, pupil number, learner id, id number,
        id no, sis user id, sis id, org defined id, unique user id, admission number, admission no, adno, upn, sid,
        roll number, roll no, candidate number, registration number, reg no, matriculation number, matric no, emplid,
        matrikelnummer, matrikel, matrikelnr, matr nr, id nummer, schülernummer, numéro d'identification, matricule,
        numéro étudiant, numéro d'étudiant, n étudiant, número de id, matrícula, número de identificação, matricola,
        codice identificativo, studentnummer, leerlingnummer, opiskelijanumero, tunnistenumero, numer id, nr albumu,
        numer albumu, nr indeksu, öğrenci no, öğrenci numarası, okul no, kimlik numarası, индивидуальный номер,
        学号, 學號, 学籍番号, idナンバー, 학번, mssv, nim, nis, dni, nia, elevnummer""",
    "number": "id, user id, number, no, nr, nummer, numéro, n, №, 番号, 번호",
    "login": """username, login, login id, sis login id, user login, net id, benutzername, anmeldename,
        nom d'utilisateur, identifiant, nombre de usuario, usuario, nome de usuário, nome utente, gebruikersnaam,
        användarnamn, brukernavn, brugernavn, käyttäjätunnus, nazwa użytkownika, kullanıcı adı, логин,
        用户名, ユーザ名""",
    "email": """email, email address, mail, user email, school email, e-mail-adresse, e-mailadres, courriel, mél,
        adresse de courriel, adresse e-mail, correo, correo electrónico, dirección de correo, endereço de e-mail,
        indirizzo email, e-post, e-postadress, e-postadresse, sähköposti, sähköpostiosoite, adres e-mail, e-posta,
        e-posta adresi, почта, электронная почта, адрес электронной почты,
        邮箱, 电子邮件, 電子郵件, メールアドレス, 이메일""",
    "section": "section, integration id, root account",
    "other": """class, form, group, year, grade, level, role, gender, sex, date, date of birth, dob, points, score,
        total, mark, note, comment, status, teacher, tutor, phone, institution, department, klasse, gruppe, gruppen,
        rolle, geschlecht, geburtsdatum, classe, groupe, rôle, clase, curso, grupo, rol, turma, klas, klasa, sınıf,
        класс, группа, 班级, 班級, 性别, クラス""",
}


def _folded(heading: str) -> str:
    """Accents, case, spaces and punctuation go. Other alphabets stay, since in Latin letters they read like names."""
    letters = (anyascii(one) if one < "\u0250" or "\u1e00" <= one < "\u1f00" else one for one in heading.casefold())
    return re.sub(r"[^\w№]|_", "", "".join(one for one in letters if one != "deg"))


_KINDS = {_folded(heading): kind for kind, headings in _HEADINGS.items() for heading in headings.split(",")}
# People are called these too.
_ALSO_NAMES = re.compile("ho|ten|adi?|nev|nimi|ime|meno|nome|child|last|first|mark|sid|ni[ms]|mel|no?")
_WHOSE = re.compile(
    r"^(?:(?:student|pupil|learner|child|participant|your|legal)s?)+"
    r"|(?:of(?:the)?(?:student|pupil)|del(?:eleve|etudiant|alumno|estudiante)|doaluno|desschulers|ученика|студента)$"
)


@lru_cache(4096)
def kind_of(heading: str) -> Kind:
    if len(heading) > 60:
        return ""
    for words in (_folded(heading), _folded(heading.partition("(")[0])):
        for plain in (words, _WHOSE.sub("", words)):
            if kind := _KINDS.get(plain) or (_KINDS.get(plain.removesuffix("s")) if len(plain) > 4 else ""):
                return kind
    return ""


def is_heading_row(cells: Sequence[str]) -> bool:
    """Whether it heads a table of people."""
    known = [(kind, _folded(cell)) for cell in cells if (kind := kind_of(cell))]
    if not known or any("@" in cell for cell in cells) or all(_ALSO_NAMES.fullmatch(words) for _, words in known):
        return False
    if len(known) == 1 and any(cell.endswith(":") for cell in cells) and sum(map(bool, cells)) > 1:
        return False  # A label and its value, as in "Name: Year 7".
    return any(kind in (*NAMES, "id", "email", "login") for kind, _ in known)


def is_full_heading_row(cells: Sequence[str]) -> bool:
    """Whether it has two headings or more, and so can be neither a title nor a student."""
    return (
        is_heading_row(cells)
        and sum(bool(kind_of(cell)) and not _ALSO_NAMES.fullmatch(_folded(cell)) for cell in cells) > 1
    )


def names_family_first(heading: str) -> bool:
    return _folded(heading) in ("姓", "姓氏", "성", "ho", "vezeteknev", "фамилия", "прізвище")
