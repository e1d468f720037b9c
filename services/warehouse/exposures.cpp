#include "services/warehouse/exposures.h"

#include "services/cache/query.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/lineage/lookup.h"
#include "services/lineage/walk.h"
#include "services/tableau/sitecalls.h"
#include "services/warehouse/tableindex.h"

#include <QDir>
#include <QRegularExpression>

#include <yaml-cpp/yaml.h>

namespace tw {
namespace {

/// dbt renders these texts as Jinja, and reads YAML 1.1, which has more line breaks than yaml-cpp escapes.
std::string dbtText(QString text) {
    static const QRegularExpression opening(R"(\{(?=[{%#]))");
    static const QRegularExpression lineBreak(R"([\x{2028}\x{2029}])");
    // Once one brace is written as an expression, a brace before it would join that expression's own.
    return (text.contains(opening) ? text.replace('{', "{{ '{' }}") : text).replace(lineBreak, " ").toStdString();
}

void writeValue(YAML::Emitter& yaml, const char* key, const QString& value) {
    if (!value.isEmpty()) {
        yaml << YAML::Key << key << YAML::Value << YAML::DoubleQuoted << dbtText(value);
    }
}

/// Throws Fault::BadInput if the file holds definitions that somebody wrote by hand.
void requireNoOtherDefinitions(const QString& path) {
    static const QRegularExpression section(R"(^(?!version:|exposures:)\w+:\s*$|^\s*- name: (?!"tableau_))",
                                            QRegularExpression::MultilineOption);
    QFile file(path);
    if (file.open(QIODevice::ReadOnly) && QString::fromUtf8(file.readAll()).contains(section)) {
        throw Error(
            Fault::BadInput,
            Tr::tr("%1 holds definitions that Tabwarden did not write, and they would be lost. Give another file.")
                .arg(QDir::toNativeSeparators(path)));
    }
}

void writeExposure(YAML::Emitter& yaml, const Record& workbook, const Record& owner, const QUrl& address,
                   const QStringList& references) {
    yaml << YAML::BeginMap;
    writeValue(yaml, "name", "tableau_" + workbook.id().replace('-', '_'));
    writeValue(yaml, "type", "dashboard");
    writeValue(yaml, "label", workbook.name());
    writeValue(yaml, "url", address.toString(QUrl::FullyEncoded));
    yaml << YAML::Key << "owner" << YAML::BeginMap;
    writeValue(yaml, "name", owner.isNull() ? "Unknown" : personName(owner));
    writeValue(yaml, "email", owner[field::email]);
    yaml << YAML::EndMap << YAML::Key << "depends_on" << YAML::BeginSeq;
    for (const QString& reference : references) {
        yaml << YAML::DoubleQuoted << reference.toStdString();
    }
    yaml << YAML::EndSeq << YAML::EndMap;
}

} // namespace

Report saveExposures(Database& database, const DbtManifest& manifest, const Connection& connection,
                     const QString& path) {
    Report report = lineageReport(database, false);
    report.table = {Columns().item().name().texts("depends_on", Tr::tr("Depends on"))};
    report.brief = {"name", "depends_on"};
    const TableIndex index(database);
    QList<std::pair<QString, QList<qint64>>> known;
    QList<qint64> roots;
    QStringList ambiguous;
    for (const DbtTable& table : manifest) {
        if (const TableIndex::Match match = index.find(table.name); match.isAmbiguous) {
            ambiguous << table.name.join('.');
        } else if (!match.nodes.isEmpty()) {
            known.emplace_back(table.reference, match.nodes);
            roots << match.nodes;
        }
    }
    report.incomplete = report.incomplete || known.isEmpty() || !ambiguous.isEmpty();
    report.caveat = joinSentences(
        {report.caveat,
         ambiguous.isEmpty()
             ? QString()
             : Tr::tr(
                   "These names fit several tables in Tableau, and are left out: %1. Map their database to NAME@HOST.")
                   .arg(someOf(ambiguous, 5))});
    if (known.isEmpty()) {
        report.summary = Tr::tr(
            "Tableau knows none of the dbt project's tables, so nothing was saved. If Tableau has another name for the "
            "database, map it. On the command line, add --database DBT=TABLEAU.");
        return report;
    }
    requireNoOtherDefinitions(path);
    LineageGraph graph = loadGraph(database, roots, Direction::Down);
    QMap<QString, QStringList> referencesByWorkbook;
    for (const auto& [reference, nodes] : std::as_const(known)) {
        graph.roots = nodes;
        const Reach reach = walk(graph);
        for (const auto& [number, finding] : reach.findings.asKeyValueRange()) {
            if (graph[number].kind == u"workbook" && finding.certainty != Certainty::Possible) {
                referencesByWorkbook[graph[number].luid] << reference;
            }
        }
    }
    YAML::Emitter yaml;
    yaml << YAML::Comment("Written by Tabwarden. Edits are lost when it is written again.") << YAML::BeginMap
         << YAML::Key << "version" << YAML::Value << 2 << YAML::Key << "exposures" << YAML::BeginSeq;
    for (const auto& [id, references] : referencesByWorkbook.asKeyValueRange()) {
        if (const Record workbook = findRecord(database, {Kind::Workbook, id}); !workbook.isNull()) {
            writeExposure(yaml, workbook, findRecord(database, {Kind::User, workbook[field::ownerId]}),
                          webAddress(connection, workbook), references);
            report.table.rows.append({"workbook", id, workbook.name(), references});
        }
    }
    yaml << YAML::EndSeq << YAML::EndMap;
    WholeFile file(path);
    file.write(QByteArray(yaml.c_str()) + '\n');
    file.commit();
    report.summary = Tr::tr("Saved %Ln exposure(s) in %1.", nullptr, int(report.table.rows.size()))
                         .arg(QDir::toNativeSeparators(path));
    return report;
}

} // namespace tw
