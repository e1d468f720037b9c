#include "services/baselines/baselinestore.h"

#include "services/core/text.h"
#include "services/core/wholefile.h"

#include <QJsonDocument>

namespace tw {
namespace {

constexpr int baselineFormat = 1;
const QString manifestName = "/baseline.json";

Error cannotChange(const QString& folder) {
    return {Fault::Storage,
            Tr::tr("Cannot write in %1. Check that the disk has room, and that no other program has a file there open.")
                .arg(folder)};
}

ViewBaseline baselineIn(const QString& folder) {
    QFile file(folder + manifestName);
    QJsonObject json =
        file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
    if (json["format"].toInt() != baselineFormat) {
        throw Error(
            Fault::Storage,
            Tr::tr("The baseline in %1 is damaged, or was taken by a newer Tabwarden. Upgrade, or delete that folder.")
                .arg(folder));
    }
    ViewBaseline baseline{.folder = folder};
    Codec codec(json, Codec::Way::Read, Kind::View);
    baseline.code(codec);
    return baseline;
}

} // namespace

void ViewBaseline::Sheet::code(Codec& codec) {
    codec("name", name);
    codec("file", file);
    codec("rows", rows);
    codec("failure", failure);
}

qint64 ViewBaseline::View::rows() const {
    qint64 sum = 0;
    for (const Sheet& sheet : sheets) {
        sum += sheet.rows;
    }
    return sum;
}

void ViewBaseline::View::code(Codec& codec) {
    codec("id", id);
    codec("workbook_id", workbookId);
    codec("name", name);
    codec("path", path);
    codec("failure", failure);
    codec("has_all_sheets", hasAllSheets);
    codec("may_lack_sheets", mayLackSheets);
    codec("sheets", sheets);
}

void ViewBaseline::code(Codec& codec) {
    codec("name", name);
    codec("taken_at", takenAt);
    codec("taken_by", takenBy);
    codec("site", site);
    codec("filters", filters);
    codec("views", views);
}

QString BaselineStore::folderOf(const QString& name) const {
    return m_folder + '/' + fingerprintOf({}, {folded(name.trimmed())});
}

bool BaselineStore::has(const QString& name) const {
    return QFileInfo::exists(folderOf(name));
}

ViewBaseline BaselineStore::named(const QString& name) const {
    if (!has(name)) {
        throw Error(
            Fault::BadInput,
            Tr::tr("This site has no baseline named %1. On the command line, `baseline list` shows those that it has.")
                .arg(inQuotes(name)));
    }
    return baselineIn(folderOf(name));
}

Report BaselineStore::list() const {
    Report report{{Columns()
                       .name()
                       .identifies()
                       .time("taken_at", Tr::tr("Taken"))
                       .text("taken_by", Tr::tr("Taken by"))
                       .number("views", Tr::tr("Views"))
                       .number("bytes", Tr::tr("Size"))
                       .as(Look::Bytes)}};
    for (const QFileInfo& folder : QDir(m_folder).entryInfoList({"v*"}, QDir::Dirs)) {
        try {
            const ViewBaseline baseline = baselineIn(folder.filePath());
            qint64 bytes = 0;
            for (const QFileInfo& file : QDir(folder.filePath()).entryInfoList(QDir::Files)) {
                bytes += file.size();
            }
            report.table.rows.append({baseline.name, baseline.takenAt, baseline.takenBy, baseline.views.size(), bytes});
        } catch (const Error& error) {
            report.caveat = joinSentences({report.caveat, error.message()});
            report.incomplete = true;
        }
    }
    std::ranges::sort(report.table.rows, std::greater(), [](const QVariantList& row) { return row[1].toString(); });
    report.summary = report.table.rows.isEmpty()
                         ? Tr::tr("No baselines yet. Select views or workbooks, and choose File > Take a baseline. On "
                                  "the command line, use `baseline take`.")
                         : Tr::tr("%Ln baseline(s). They hold business data, so remove those that you no longer need.",
                                  nullptr, int(report.table.rows.size()));
    return report;
}

void BaselineStore::remove(const QString& name) const {
    if (!has(name)) {
        named(name);
    }
    if (!QDir(folderOf(name)).removeRecursively()) {
        throw cannotChange(folderOf(name));
    }
}

std::shared_ptr<QTemporaryDir> BaselineStore::makeScratch() const {
    QDir().mkdir(m_folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    for (const QFileInfo& left : QDir(m_folder).entryInfoList({"scratch-*"}, QDir::Dirs)) {
        if (left.lastModified().addDays(1) < QDateTime::currentDateTime()) {
            QDir(left.filePath()).removeRecursively();
        }
    }
    auto scratch = std::make_shared<QTemporaryDir>(m_folder + "/scratch-XXXXXX");
    if (!scratch->isValid()) {
        throw cannotChange(m_folder);
    }
    return scratch;
}

void BaselineStore::keep(ViewBaseline baseline, QTemporaryDir& scratch) const {
    QJsonObject json{{"format", baselineFormat}};
    Codec codec(json, Codec::Way::Write, Kind::View);
    baseline.code(codec);
    WholeFile manifest(scratch.path() + manifestName, WholeFile::Purpose::OwnData);
    manifest.write(QJsonDocument(json).toJson());
    manifest.commit();
    QFile::setPermissions(scratch.path() + manifestName, QFile::ReadOwner | QFile::WriteOwner);

    const QString folder = folderOf(baseline.name);
    const std::shared_ptr<QTemporaryDir> bin = makeScratch();
    if (has(baseline.name) && !QDir().rename(folder, bin->filePath("earlier"))) {
        throw cannotChange(folder);
    }
    if (!QDir().rename(scratch.path(), folder)) {
        QDir().rename(bin->filePath("earlier"), folder);
        throw cannotChange(folder);
    }
    scratch.setAutoRemove(false);
}

} // namespace tw
