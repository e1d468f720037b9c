#include "services/transfer/viewexport.h"

#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/formats/csv.h"
#include "services/tableau/listing.h"
#include "services/transfer/filesink.h"

#include <QRegularExpression>

namespace tw {
namespace {

constexpr std::chrono::minutes renderTimeout{5};

/// Writes to a file, or keeps the rows if there is no path.
class DataSink : public Sink {
public:
    DataSink(ViewExport what, QString path) : m_what(std::move(what)), m_path(std::move(path)) {}

    void restart() override {
        m_data = {};
        m_reader.emplace([this](const QStringList& cells, const QByteArray& bytes) { return takeRow(cells, bytes); });
        if (!m_path.isEmpty()) {
            m_file.emplace(m_path);
            m_file->write(m_what.raw ? "" : utf8Mark);
        }
    }

    bool take(const QByteArray& bytes) override {
        const bool wantsMore = m_reader->feed(bytes);
        if (m_what.onProgress) {
            m_what.onProgress(m_data.rowCount);
        }
        return wantsMore;
    }

    ViewData finish() {
        const QByteArray rest = m_reader->finish();
        if (m_file) {
            m_file->write(m_what.raw && !m_data.truncated ? rest : "");
            m_file->commit();
        }
        return m_data;
    }

private:
    bool takeRow(const QStringList& cells, const QByteArray& bytes) {
        if (m_data.header.isEmpty()) {
            m_data.header = cells;
        } else if (m_data.rowCount == m_what.maxRows) {
            m_data.truncated = true;
            return false;
        } else {
            ++m_data.rowCount;
            if (!m_file) {
                m_data.rows << cells;
            }
        }
        if (m_file) {
            m_file->write(m_what.raw ? bytes : csvLine(cells));
        }
        return true;
    }

    ViewExport m_what;
    QString m_path;
    ViewData m_data;
    std::optional<CsvReader> m_reader;
    std::optional<WholeFile> m_file;
};

Request requestFor(const ViewExport& what) {
    const QStringList endings{"/data", "/pdf", "/image", "/crosstab/excel"};
    Request request{
        .path = itemPath(what.view.ref()) + endings[int(what.format)], .tries = 3, .timeout = renderTimeout};
    if (what.format == ViewFormat::Png) {
        request.query.emplace_back("resolution", "high");
    }
    if (what.maxAge) {
        request.query.emplace_back("maxAge", QString::number(*what.maxAge));
    }
    QMap<QString, QStringList> values;
    for (const ViewFilter& filter : what.filters) {
        values[filter.field] << QString(filter.value).replace(',', "\\,");
    }
    for (const auto& [field, alternatives] : values.asKeyValueRange()) {
        request.query.emplace_back("vf_" + field, alternatives.join(','));
    }
    return request;
}

QStringList notesOn(const ViewExport& what, const ViewData& data) {
    QStringList notes;
    if (data.rowCount == 0 && !data.truncated) {
        notes
            << (what.filters.isEmpty()
                    ? Tr::tr("Tableau sent no rows for this view.")
                    : Tr::tr(
                          "Tableau sent no rows. A filter value that matches nothing does that: check its spelling."));
    }
    for (const ViewFilter& filter : what.filters) {
        if (!data.header.isEmpty() && !data.header.contains(filter.field, Qt::CaseInsensitive) &&
            !filter.field.startsWith("Parameters.")) {
            notes << Tr::tr("%1 is not among the columns. If the view has no such field, Tableau ignored that filter.")
                         .arg(inQuotes(filter.field));
        }
    }
    notes.removeDuplicates();
    return notes;
}

} // namespace

Task<ViewData> exportViewData(Session* session, ViewExport what, QString path, std::stop_token stop) {
    const auto sink = std::make_shared<DataSink>(what, path);
    Request request = requestFor(what);
    request.sink = sink;
    request.stop = stop;
    co_await session->send(request);
    ViewData data = sink->finish();
    data.notes = notesOn(what, data);
    co_return data;
}

Task<SavedFile> exportView(Session* session, ViewExport what, QString path, std::stop_token stop) {
    if (what.format == ViewFormat::Csv) {
        const ViewData data = co_await exportViewData(session, what, path, stop);
        co_return SavedFile{path, data.rowCount, data.truncated,
                            joinSentences(QStringList{oneSheetNote(what.view)} + data.notes), data.notes};
    }
    Request request = requestFor(what);
    request.stop = stop;
    const PathChooser checked = [path, format = what.format](const QByteArray& head) {
        if (!head.startsWith(QByteArrayList{"", "%PDF", "\x89PNG", "PK"}[int(format)])) {
            throw Error(Fault::Malformed,
                        Tr::tr("Tableau's reply is no %1 file. A proxy or gateway may be in the way; try again.")
                            .arg(viewFormatSuffixes[int(format)].toUpper()));
        }
        return path;
    };
    co_await saveReply(session, request, checked);
    co_return SavedFile{path};
}

Task<Report> exportViews(Session* session, ViewExport what, QList<Record> views, QString folder, OnProgress onProgress,
                         std::stop_token stop) {
    const auto save = [=, paths = std::make_shared<FreshPaths>()](const Record& view) mutable {
        what.view = view;
        return exportView(session, what,
                          paths->in(folder, view[field::workbookName].left(32) + " - " + view.name(),
                                    viewFormatSuffixes[int(what.format)]),
                          stop);
    };
    return saveEach(views, save, onProgress);
}

QList<Record> viewsOf(Database& database, const QList<Record>& items) {

    return selectRecords(
        database,
        {streams({Kind::View}), {{{field::id, field::workbookId}, Filter::Test::OneOf, idsOf(items)}}, {}, "path"});
}

Task<ViewData> previewViewData(Session* session, ViewExport what, std::stop_token stop) {
    return exportViewData(session, std::move(what), QString(), std::move(stop));
}

QString oneSheetNote(const Record& view) {
    const QString type = view[field::sheetType];
    if (type == "dashboard" || type == "story") {
        return Tr::tr(
                   "This view is a %1: Tableau gives the data of one of its sheets only, probably the first by name.")
            .arg(type);
    }
    return type.isEmpty() ? Tr::tr("If this view is a dashboard, Tableau gives the data of one of its sheets only.")
                          : QString();
}

} // namespace tw
