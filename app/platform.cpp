// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/platform.h"

#include <sys/resource.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace corehours {

bool isStdoutTerminal()
{
    return isatty(STDOUT_FILENO) != 0;
}

bool isStderrTerminal()
{
    return isatty(STDERR_FILENO) != 0;
}

std::string readWithoutEcho(const char* prompt)
{
    const char* input = getpass(prompt);
    return input ? input : "";
}

std::optional<std::uint64_t> getAddressSpaceLimit()
{
    rlimit limit{};
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return std::nullopt;
    return limit.rlim_cur;
}

void useSingleMallocArena()
{
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1);
#endif
}

} // namespace corehours
