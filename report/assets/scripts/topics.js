function topicsView() {}
