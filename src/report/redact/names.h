/* Replaces the names of people and machines in text.
 *
 * A distinctive name goes wherever it stands as a word. One that is also an ordinary word, such as
 * "video", "iris" or "a", goes only where its place shows what is meant: in a home folder, after
 * "user=", before "@". */
#pragma once

#include "model/base.h"

typedef struct ClinicNames ClinicNames;

ClinicNames *clinic_names_new(void);
void clinic_names_free(ClinicNames *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClinicNames, clinic_names_free)

/* Teach it first: services, then the rest. Every text may be NULL. */
void clinic_names_add_service(ClinicNames *names, const char *name);
void clinic_names_add_person(ClinicNames *names, const char *name, const char *home);
void clinic_names_add_host(ClinicNames *names, const char *name);
/* The people whose home folders the text mentions. */
void clinic_names_add_from_paths(ClinicNames *names, const char *text);
/* Text whose words are ordinary ones on this machine, such as a card's name. */
void clinic_names_add_words(ClinicNames *names, const char *text);

/* The stand-in for a person's or a host's name, or NULL for any other. */
const char *clinic_names_person(const ClinicNames *names, const char *name);
const char *clinic_names_host(const ClinicNames *names, const char *name);
char *clinic_names_redact(const ClinicNames *names, const char *text);
