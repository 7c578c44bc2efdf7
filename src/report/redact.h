/* Takes personal details out of a snapshot. Diagnose the result, and the findings and their
 * commands are free of them too. */
#pragma once

#include "model/snapshot.h"

/* A copy in which people, host names, home folders, UUIDs and serial numbers are replaced, each by
 * the same stand-in everywhere. Root and service accounts stay. Redacting twice changes nothing. */
ClinicSnapshot *clinic_redact(const ClinicSnapshot *snapshot);
