/* Facts about runtimes, hardware and packages, from the key files in data/knowledge. They are
 * compiled in, loaded once and never freed. */
#pragma once

#include "model/base.h"

/* The key file data/knowledge/NAME.ini. */
GKeyFile *clinic_knowledge_file(const char *name);

/* An OpenCL implementation. Lists end in NULL and may be empty. */
typedef struct {
    char *id; /* rocm, orca, fglrx, rusticl, clover, intel, intel-legacy, beignet, nvidia, pocl, ...
               */
    char *name;
    GStrv libraries;      /* Patterns for its library's file name */
    GStrv folders;        /* Patterns for where it installs that, off the search path */
    GStrv platforms;      /* Patterns for CL_PLATFORM_NAME */
    char *icd_file;       /* The name of its own ICD file */
    GStrv kernel_drivers; /* That it works with */
    GStrv nodes;          /* That it needs: render, kfd, nvidia, mali */
    GStrv filters;        /* Variables that hide its devices */
    GStrv experiments;    /* NAME=value settings that have cured its hangs and failures */
    char *successor;      /* Set where it is no longer maintained */
} ClinicRuntime;

const GPtrArray *clinic_runtimes(void);
/* Each gives NULL for one that is not known. `library` is a path or a bare name, or NULL. */
const ClinicRuntime *clinic_runtime_by_id(const char *id);
const ClinicRuntime *clinic_runtime_by_library(const char *library);
const ClinicRuntime *clinic_runtime_by_platform(const char *platform_name);
