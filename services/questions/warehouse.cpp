#include "services/questions/warehouse.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/questions/question.h"
#include "services/warehouse/dbt.h"
#include "services/warehouse/followup.h"
#include "services/warehouse/schemacheck.h"

#include <QDir>

namespace tw {
namespace {

Question warehouseQuestion(const QString& command, const QString& help,
                           Report (*make)(Database&, const WarehouseChanges&)) {
    Question about{.command = command, .help = help, .needs = {Kind::LineageNode}};
    about.file({.name = input::changeList,
                .help = Tr::tr("A CSV or xlsx file with the columns table, change (drop, rename or retype) and column"),
                .valueName = "FILE"});
    about.text({.name = input::dbtBefore,
                .help = Tr::tr("Instead: the folder with manifest.json and catalog.json of dbt's build in production"),
                .valueName = "DIR"});
    about.text({.name = input::dbtAfter,
                .help = Tr::tr("The folder with those of the build that has the changes"),
                .valueName = "DIR"});
    about.texts({.name = input::databaseNames,
                 .help = Tr::tr("The name that Tableau has for one of dbt's databases"),
                 .valueName = "DBT=TABLEAU"});
    about.answer = [make](const Inquiry& in) { return make(in.database, changesAskedFor(in.inputs)); };
    return about;
}

} // namespace

WarehouseChanges changesAskedFor(const Inputs& inputs) {
    const bool hasList = !inputs[input::changeList].isEmpty();
    if (inputs[input::dbtBefore].isEmpty() != hasList || inputs[input::dbtAfter].isEmpty() != hasList) {
        throw Error(Fault::BadInput, Tr::tr("Give either a list of changes, or both dbt builds. On the command line, "
                                            "use --changes, or --dbt-before with --dbt-after."));
    }
    const DatabaseNames databases = parseDatabaseNames(inputs[input::databaseNames]);
    if (!hasList) {
        const DbtBuild before = readBuild(inputs[input::dbtBefore], databases);
        if (QDir(inputs[input::dbtBefore]) == QDir(inputs[input::dbtAfter])) {
            throw Error(Fault::BadInput, Tr::tr("Both builds are the same folder, so no change could show. Give the "
                                                "build in production and the one with the changes."));
        }
        return changesBetween(before, readBuild(inputs[input::dbtAfter], databases));
    }
    WarehouseChanges list = readChangeList(inputs[input::changeList]);
    for (WarehouseChange& change : list.changes) {
        if (change.table.size() > 1) {
            change.table.first() = databases.value(folded(change.table.first()), change.table.first());
        }
    }
    return list;
}

void askAboutWarehouse(QList<Question>& all) {
    all << warehouseQuestion("schema check",
                             Tr::tr("What a change to the warehouse would break; exits with 4 if anything"),
                             schemaCheckReport)
        << warehouseQuestion("schema status",
                             Tr::tr("Which of the items that a warehouse change breaks have been mended"),
                             followUpReport);
}

} // namespace tw
