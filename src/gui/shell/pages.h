/* The pages of the sidebar. */
#pragma once

#include "gui/session.h"

#include <adwaita.h>

typedef struct {
    const char *id;    /* The target of the action win.show. A GPU's or device's id is one too */
    const char *title; /* Untranslated */
    const char *icon;
    GtkWidget *(*create)(ClinicSession *session);
} ClinicPageEntry;

/* Ends with an entry whose id is NULL. */
extern const ClinicPageEntry clinic_pages[];

const ClinicPageEntry *clinic_pages_find(const char *id);
