#include "services/documents/clock.h"

#include "services/formats/tableaufile.h"

#include <QHash>
#include <QRegularExpression>

namespace tw {
namespace {

/// A worksheet repeats the calculations and parameters that it uses, so its own XML tells.
class ClockScan {
public:
    void read(QIODevice& file) {
        QXmlStreamReader xml(&file);
        for (qsizetype depth = 0; !xml.atEnd();) {
            const QXmlStreamReader::TokenType token = readNextChecked(xml, depth);
            if (token == QXmlStreamReader::StartElement) {
                take(xml, ++depth);
            } else if (token == QXmlStreamReader::EndElement) {
                --depth;
            }
        }
    }

    QSet<QString> sheets() const {
        QSet<QString> found = m_sheets;
        for (const auto& [sheet, source] : m_sources) {
            if (m_filteredSources.contains(source)) {
                found << sheet;
            }
        }
        // Once for dashboards, and again for the stories that show them.
        for (int level = 0; level < 2; ++level) {
            for (const auto& [sheet, shown] : m_shown) {
                if (found.contains(shown)) {
                    found << sheet;
                }
            }
        }
        return found;
    }

private:
    void take(const QXmlStreamReader& xml, qsizetype depth) {
        static const QRegularExpression clock(R"(\b(NOW|TODAY)\s*\()", QRegularExpression::CaseInsensitiveOption);
        const QXmlStreamAttributes attributes = xml.attributes();
        const QString name = attributes.value("name").toString();
        if (depth <= 3) {
            m_part = name;
            m_isSheet = xml.name() == u"worksheet" || xml.name() == u"dashboard";
            return;
        }
        const bool isRelative = xml.name() == u"filter" && attributes.value("class") == u"relative-date";
        if (!m_isSheet) {
            // A data source's filter, or one that all its sheets share. Both are named after the data source.
            if (isRelative) {
                m_filteredSources << m_part;
            }
        } else if (isRelative || attributes.hasAttribute("default-value-field") ||
                   attributes.value("formula").contains(clock)) {
            m_sheets << m_part;
        } else if (xml.name() == u"datasource") {
            m_sources.emplace_back(m_part, name);
        } else if (xml.name() == u"zone" || xml.name() == u"story-point") {
            m_shown.emplace_back(m_part, name + attributes.value("captured-sheet").toString());
        }
    }

    /// The name of the sheet or data source that is being read.
    QString m_part;
    bool m_isSheet = false;
    QSet<QString> m_sheets;
    QSet<QString> m_filteredSources;
    // Each begins with a sheet.
    QList<std::pair<QString, QString>> m_sources;
    QList<std::pair<QString, QString>> m_shown;
};

} // namespace

QSet<QString> sheetsThatReadTheClock(const QString& path) {
    ClockScan scan;
    readDocumentIn(path, {Kind::Workbook}, FileCheck::Document, [&scan](QIODevice& file) { scan.read(file); });
    return scan.sheets();
}

} // namespace tw
