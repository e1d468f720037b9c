#pragma once

#include "ui/context/navigator.h"
#include "ui/context/opensite.h"

#include <QCache>
#include <QTextBrowser>

namespace tw {

/// A record's thumbnail and every field that it has, with other items as links.
class FactSheet : public QTextBrowser {
    Q_OBJECT
public:
    FactSheet(OpenSite& site, Navigator& navigator);

    /// `links` maps a column's key to the item that the column refers to.
    void setRecord(const Record& record, const QHash<QString, ItemRef>& links);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QString valueHtml(const Column& column) const;
    QString thumbnailHtml();
    void render();
    void fetchThumbnail();
    QString thumbnailKey() const { return m_record.id() + m_record[field::updatedAt]; }

    OpenSite& m_site;
    Record m_record;
    QHash<QString, ItemRef> m_links;
    QString m_html;
    QTimer m_settled;
    std::stop_source m_fetching;
    QCache<QString, QImage> m_thumbnails{40};
};

} // namespace tw
