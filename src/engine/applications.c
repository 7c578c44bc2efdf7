#include "engine/applications.h"

#include "collect/installations.h"

GPtrArray *clinic_applications_inspect(const ClinicSnapshot *snapshot,
                                       const ClinicApplication *only)
{
    return snapshot->account->on_behalf ? NULL : clinic_installations_find(only);
}
