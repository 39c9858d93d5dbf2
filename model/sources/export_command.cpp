// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/export_command.h"

#include "model/sources/formats/export_manifest.h"
#include "model/support/errors.h"

#include <QRegularExpression>

namespace corehours {
namespace {

/// Every release since 17.11 has these sacct fields.
constexpr char commonSacctFields[] =
    "JobID,JobIDRaw,Cluster,User,UID,Group,GID,Account,Partition,QOS,State,ExitCode,Submit,Eligible,Start,End,"
    "ElapsedRaw,Suspended,Timelimit,NNodes,AllocCPUS,ReqCPUS,ReqNodes,NTasks,ReqMem,ReqTRES,AllocTRES,TotalCPU,MaxRSS,"
    "MaxRSSNode,MaxDiskRead,MaxDiskWrite,ConsumedEnergyRaw,Priority,ReservationId,Reservation,NodeList,WCKey,";

/// sacct fails on an unknown field, so these are requested only if `sacct --helpformat` lists them.
constexpr char optionalSacctFields[] =
    "TRESUsageInTot TRESUsageInMax TRESUsageInMaxNode TRESUsageInMin "
    "TRESUsageInMinNode TRESUsageOutTot Reason Flags FailedNode AdminComment SubmitLine";

/// Matches the lines of `scontrol show config` that findConfigParameter() accepts, in a third of the bytes of their
/// keys.
constexpr char configLinePattern[] =
    "^(AccountingStor(ageEnforce|ageTRES|eFlags)|AcctGatherEnergyType|ClusterName|CompleteWait|(Def|Max)MemPer|"
    "EnforcePart|FairShare|GresTypes|JobAcctGather|KillWait|MaxArraySize|MaxJobCount|OverTime|Preempt|"
    "Priority[CDFMTUW]|PrivateData|PrologFlags|ResvOverRun|Scheduler(Pa|T)|SelectType|SLURM_VERSION)";

constexpr char associationNameColumns[] = "Cluster,ID,Account,User,Partition,ParentName";

QStringList parseExportAccounts(const ExportRequest& request)
{
    static const QRegularExpression controlCharacters(QStringLiteral("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]"));
    QStringList accounts;
    for (const QString& account : request.account.split(',')) {
        if (!account.trimmed().isEmpty())
            accounts << account.trimmed();
    }
    if (accounts.join(',').contains(controlCharacters))
        throw UsageError("The account name contains a line break or another invisible character. Type it again.");
    return accounts;
}

/// Quotes `text` as one argument for sh, bash, zsh, csh and fish. csh and fish interpret `!` and `\` even in single
/// quotes.
QString quoteShellArgument(const QString& text)
{
    static const QRegularExpression specialCharacters(QStringLiteral(R"((['!\\]))"));
    return '\'' + QString(text).replace(specialCharacters, QStringLiteral(R"('\\1')")) + '\'';
}

QString formatMidnight(QDate day)
{
    return day.toString(Qt::ISODate) + "T00:00:00";
}

/// Returns statements that set `$f` to the optional fields that sacct has, and `$a` to the accounts in `$1` and all
/// below them, which sacct's `--accounts` does not include by itself.
QStringList buildSacctSetup(const ExportRequest& request)
{
    QStringList statements{R"sh(f=$(printf "%s\n" )sh" + QString(optionalSacctFields) +
                           R"sh( | grep -ixF "$(sacct --helpformat | tr -s " " "\n")" | tr "\n" ,))sh"};
    statements << (parseExportAccounts(request).isEmpty()
                       ? "a="
                       : R"sh(a=$1$(sacctmgr -nP show assoc WithDeleted WithSubAccounts Accounts="$1" format=Account)sh"
                         R"sh( | sort -u | sed "s/^/,/" | tr -d "\n"))sh");
    return statements;
}

/// For use after buildSacctSetup().
QString buildSacctInvocation(const ExportRequest& request)
{
    if (!request.firstDay.isValid() || !request.lastDay.isValid())
        throw UsageError("The export needs a first and a last day that exist, as YYYY-MM-DD.");
    if (request.lastDay < request.firstDay)
        throw UsageError("The last day is before the first.");
    return "SLURM_TIME_FORMAT=%s SLURM_BITSTR_LEN=0 sacct --allusers --duplicates --noconvert --parsable "
           R"sh(--delimiter="$(printf "\037")" --starttime=)sh" +
           formatMidnight(request.firstDay) + " --endtime=" + formatMidnight(request.lastDay.addDays(1)) +
           (parseExportAccounts(request).isEmpty() ? "" : R"( --accounts="$a")") + " --format=" + commonSacctFields +
           "${f}WorkDir,Comment,JobName >" + exportJobsFile;
}

/// Returns statements that write the lists other than the jobs. Each may fail: a site may keep any of them private.
QStringList buildMetadataStatements(const ExportRequest& request)
{
    const auto buildOptionalCommand = [](const char* file, const QString& command) {
        return QStringLiteral("try ") + file + ' ' + command;
    };
    return {
        "export SLURM_TIME_FORMAT=%s",
        R"(try() { o=$1; shift; "$@" >$o && test -s $o || rm $o; })",
        R"(assoc() { sacctmgr -P show assoc $1 ${c:+Clusters=$c} format=)" + QString(associationNameColumns) + "$2; }",
        // Most releases have no column that marks a deleted association.
        R"sh(former() { assoc >../current && assoc WithDeleted | grep -vxFf ../current | sed -e "s/$/|Deleted/" -e "1i)sh" +
            QString(associationNameColumns).replace(',', '|') + R"(|Flags"; })",
        R"(config() { scontrol show config | grep -E ")" + QString(configLinePattern) + R"("; })",
        buildOptionalCommand(exportNodesFile, "scontrol --all show node"),
        buildOptionalCommand(exportPartitionsFile, "scontrol --all show partition"),
        buildOptionalCommand(exportConfigFile, "config"),
        buildOptionalCommand(exportAccountsFile,
                             R"(assoc "" ,Share,QOS,GrpTRES,GrpTRESMins,GrpTRESRunMins,GrpJobs,GrpSubmit,GrpWall,)"
                             "MaxTRES,MaxTRESPerNode,MaxTRESMins,MaxWall,MaxJobs,MaxSubmit"),
        buildOptionalCommand(exportFormerAccountsFile, "former"),
        buildOptionalCommand(exportQosFile, "sacctmgr -P show qos"),
        buildOptionalCommand(exportEventsFile, "sacctmgr -P show event All_Time "
                                               "format=Cluster,NodeName,Start,End,StateRaw,TRES,ClusterNodes,Reason"),
        buildOptionalCommand(
            exportReservationsFile,
            "sacctmgr -P show reservation ${c:+Clusters=$c} Start=" + formatMidnight(request.firstDay) +
                " End=" + formatMidnight(request.lastDay.addDays(1)) +
                " format=Cluster,ID,Name,Start,End,Flags,TRES,NodeName,Associations"),
        buildOptionalCommand(exportSharesFile,
                             "sshare -aP -o Account,User,Partition,RawShares,RawUsage,FairShare,LevelFS,GrpTRESRaw"),
    };
}

/// Returns a one-line command for any login shell. The user's text is passed as an argument, never as part of `script`.
QString wrapInPosixShell(const QStringList& script, const ExportRequest& request)
{
    const QStringList accounts = parseExportAccounts(request);
    return "sh -c '" + script.join("; ") + '\'' +
           (accounts.isEmpty() ? "" : " sh " + quoteShellArgument(accounts.join(',')));
}

QString buildManifestScript(const ExportRequest& request)
{
    const auto buildEpochExpression = [](QDate day) { return "$(date -d " + day.toString(Qt::ISODate) + " +%s)"; };
    const QStringList entries{
        QLatin1String(exportManifestSignature),
        "release=$(sacct --version)",
        "cluster=$c",
        "zone=${TZ:-$(readlink /etc/localtime || cat /etc/timezone)}",
        "from=" + buildEpochExpression(request.firstDay),
        "to=" + buildEpochExpression(request.lastDay.addDays(1)),
        "taken=$(date +%s)",
        "accounts=$a",
    };
    return R"(printf "%s\n" ")" + entries.join(R"(" ")") + "\" >" + exportManifestFile;
}

} // namespace

ExportRequest makeDefaultExportRequest(QDate today)
{
    return {QDate(today.year() - 1, today.month(), 1), today};
}

QString buildSacctCommand(const ExportRequest& request)
{
    return wrapInPosixShell(QStringList{"umask 077"} << buildSacctSetup(request) << buildSacctInvocation(request),
                            request);
}

QString buildArchiveCommand(const ExportRequest& request)
{
    QStringList script{
        "set -e",
        "umask 077",
        "n=" + makeArchiveName(request).section('.', 0, 0),
        R"sh(d=$(mktemp -d "$PWD/slurm-export.XXXXXX"))sh",
        R"sh(tidy() { rm -rf "$d"; })sh",
        "trap tidy EXIT",
        "trap exit HUP INT TERM",
        R"(mkdir "$d/$n")",
        R"(cd "$d/$n")",
        R"sh(c=$(scontrol show config | sed -n "s/^ClusterName *= *//p"))sh",
    };
    script << buildSacctSetup(request) << buildManifestScript(request) << buildSacctInvocation(request)
           << buildMetadataStatements(request);
    script += {"cd ..", "tar czf $n.tar.gz $n/*", "mv $n.tar.gz ..", "echo Wrote $n.tar.gz"};
    return wrapInPosixShell(script, request);
}

QString makeArchiveName(const ExportRequest& request)
{
    static const QRegularExpression unsafeCharacters(QStringLiteral("[^A-Za-z0-9_-]+"));
    const QString accounts = parseExportAccounts(request).join('-').replace(unsafeCharacters, "_").left(40);
    return "slurm-" + (accounts.isEmpty() ? "" : accounts + '-') + request.firstDay.toString(Qt::ISODate) + "-to-" +
           request.lastDay.toString(Qt::ISODate) + ".tar.gz";
}

} // namespace corehours
